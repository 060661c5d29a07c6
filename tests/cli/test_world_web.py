"""Web handlers run unedited, with requests that are made up as they are read."""

import pytest
from twins import Twins

PROGRAMS = {
    "flask_blueprint": """
        import os

        from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
        from werkzeug.utils import secure_filename

        pages = Blueprint("pages", __name__)

        @pages.route("/albums/<int:album>", methods=["GET", "POST"])
        def upload(album):
            if request.method == "GET":
                return render_template("upload.html")
            if "photo" not in request.files:
                abort(400)
            photo = request.files["photo"]
            if photo.filename == "":
                flash("Choose a file")
                return redirect(url_for("home.index"))
            path = os.path.join(current_app.config["UPLOAD_FOLDER"], secure_filename(photo.filename))
            photo.save(path)
            name = _labels(open(path, "rb").read())[0]  # bug
            return redirect(url_for("pages.upload", album=album + 1, name=name))
    """,
    "flask_factory": """
        import base64

        from flask import Flask, jsonify, request

        class Refused(Exception):
            pass

        def create_app():
            app = Flask(__name__)

            @app.errorhandler(Refused)
            def refuse(error):
                return "no", 403

            @app.post("/tag")
            def tag():
                body = request.get_json()
                if body.get("token") != "sesame":
                    raise Refused()
                return jsonify(name=_labels(base64.b64decode(body["image"].split(",")[1]))[0])  # bug

            return app
    """,
    "flask_form": """
        from flask import Flask, g, request, session

        app = Flask(__name__)

        @app.before_request
        def load_user():
            g.user = session.get("user")

        @app.route("/tag", methods=["POST"])
        def tag():
            count = int(request.form.get("count", 3))
            name = _labels(request.files["photo"].read())[0]  # bug
            return {"user": g.user, "name": name[:count]}
    """,
    "flask_extension": """
        from flask import Flask, render_template_string, request
        from flask_login import LoginManager, login_required

        app = Flask(__name__)
        LoginManager(app)

        @app.route("/")
        def home():
            return render_template_string("Hello, {{ current_user.name }}")

        @app.route("/tag", methods=["POST"])
        @login_required
        def tag():
            return _labels(request.files["photo"].read())[0]  # bug
    """,
    "flask_class_view": """
        from flask import Flask, request
        from flask.views import MethodView

        class Tags(MethodView):
            def post(self):
                return {"name": _labels(request.data)[0]}  # bug

        app = Flask(__name__)
        app.add_url_rule("/tags", view_func=Tags.as_view("tags"))
    """,
    "fastapi_upload": """
        from fastapi import Depends, FastAPI, File, Form, HTTPException, UploadFile

        app = FastAPI()

        def _settings():
            yield {"most": 3}

        @app.post("/tag")
        async def tag(photo: UploadFile = File(...), style: str = Form("plain"), settings=Depends(_settings)):
            if style == "none":
                raise HTTPException(400, "no such style")
            name = _labels(await photo.read())[0]  # bug
            return {"name": name, "most": settings["most"], "file": photo.filename}
    """,
    "fastapi_body": """
        import base64
        from typing import List, Optional

        from fastapi import APIRouter, Request
        from pydantic import BaseModel

        router = APIRouter()

        class Photo(BaseModel):
            data: str
            wanted: List[str] = []
            limit: Optional[int] = None

        class Tag(BaseModel):
            name: str
            limit: int

        @router.post("/tag")
        def tag(photo: Photo, request: Request) -> Tag:
            name = _labels(base64.b64decode(photo.data))[0]  # bug
            if photo.limit is None:
                return Tag(name=request.client.host, limit=0)
            return Tag(name=name, limit=photo.model_dump()["limit"])
    """,
    "django_function": """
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
    """,
    "rest_framework_views": """
        from rest_framework.decorators import api_view
        from rest_framework.response import Response
        from rest_framework.views import APIView

        @api_view(["POST"])
        def tag(request):
            return Response({"name": _labels(request.FILES["photo"].read())[0]})  # bug

        class Tags(APIView):
            def post(self, request, format=None):
                if "photo" not in request.data:
                    return Response(status=400)
                return Response({"name": _labels(request.data["photo"].read())[0]})  # bug
    """,
    "site/albums/views": """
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
    """,
}
FILES = {
    "site/manage.py": 'import os\n\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "conf.settings")\n',
    "site/conf/__init__.py": "",
    "site/conf/settings.py": """
        import os

        SECRET_KEY = os.environ["SECRET_KEY"]
        INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "corsheaders", "albums"]
        DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql"}}
        MEDIA_ROOT = "/var/www/mlassay-media"
        ROOT_URLCONF = "conf.urls"
    """,
    "site/conf/urls.py": "urlpatterns = []\n",
    "site/albums/__init__.py": "",
    "site/albums/models.py": """
        from django.contrib.auth.models import User
        from django.db import models

        class Photo(models.Model):
            name = models.CharField(max_length=50)
            picture = models.ImageField()
            owner = models.ForeignKey(User, on_delete=models.CASCADE)
    """,
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, files=FILES)


@pytest.mark.parametrize("name", PROGRAMS)
def test_handler(twins, name):
    twins.check(name)
