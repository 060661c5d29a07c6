import os

PORT = int(os.environ["PORT"])
FOLDER = os.getenv("PHOTO_FOLDER")

def tag():
    with open(os.path.join(FOLDER, "latest.jpg"), "rb") as file:
        return _labels(file.read())[0], PORT + 1  # bug
