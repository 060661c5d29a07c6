import json

from django.contrib.auth.decorators import login_required
from django.http import Http404, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

@csrf_exempt
@login_required
def tag(request):
    if request.method != "POST":
        return render(request, "upload.html")
    if json.loads(request.body)["album"] == "none":
        raise Http404
    name = _labels(request.FILES["photo"].read())[0]  # bug
    if request.POST.get("next"):
        return redirect("albums:index")
    return JsonResponse({"name": name, "user": request.user.username})
