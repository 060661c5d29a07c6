import io, os, pathlib
from google.cloud import vision

def _picture(path):
    with open(path, "rb") as file:
        return vision.Image(content=file.read())
