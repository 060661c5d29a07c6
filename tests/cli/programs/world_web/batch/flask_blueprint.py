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
