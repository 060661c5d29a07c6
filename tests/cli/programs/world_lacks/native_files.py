import os
import sqlite3

from PIL import ImageFont


def missing():
    font = ImageFont.truetype("fonts/title.ttf", 12)
    os.mkdir("fonts")  # the experiment leaves nothing behind
    database = sqlite3.connect("/var/lib/mlassay-photos/photos.db")
    return font, database, _labels(b"")[0]  # bug


def wrong_with_the_file_too():
    return _labels(b""), ImageFont.truetype("fonts/title.ttf", -1)  # bug
    # fixed: return _labels(b""), ImageFont.truetype("fonts/title.ttf", 12)
