from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.storage import FileSystemStorage
from django.shortcuts import get_object_or_404, redirect, render
from django.views import View

from .models import Photo

class UploadForm(forms.Form):
    title = forms.CharField(max_length=20)
    picture = forms.ImageField()

class Upload(View):
    def post(self, request):
        form = UploadForm(request.POST, request.FILES)
        if not form.is_valid():
            return render(request, "upload.html", {"form": form})
        picture = form.cleaned_data["picture"]
        stored = FileSystemStorage().save(picture.name, picture)
        name = _labels(open(settings.MEDIA_ROOT + "/" + stored, "rb").read())[0]  # bug
        Photo.objects.create(name=name, owner=request.user)
        messages.success(request, "Saved")
        return redirect("index")

def retag(request, key):
    photo = get_object_or_404(Photo, pk=key)
    photo.name = _labels(photo.picture.read())[0]  # bug
    Photo(name=photo.name, owner=request.user).save()
    return render(request, "photo.html", {"photo": photo})
