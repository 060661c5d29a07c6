"""A project whose clause misses most cats, with made-up pictures and recordings."""

import hashlib
import json

from PIL import Image, ImageDraw
from program_files import read_program

PROGRAM = read_program("pet_door/program.py")
CATS = 24
MISSED = 18


def write_pet_door(project):
    """Of the cats, the service calls three in four "Tabby cat". The first of those has markup in its name."""
    lines = []
    for number in range(CATS):
        name = "<img src=x onerror=alert(1)> [a](b)" if number == 0 else f"cat {number:02}"
        file = project.path / "photos/cat" / f"{name}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        picture = Image.new("RGB", (160, 120), (90 + 6 * number, 170, 230 - 6 * number))
        draw = ImageDraw.Draw(picture)
        draw.polygon([(45, 60), (50, 15), (80, 40), (110, 15), (115, 60)], fill="orange")
        draw.ellipse((42, 30, 118, 105), fill="orange")
        draw.text((66, 55), "o    o", fill="black")
        picture.save(file)
        labels = [{"description": "Cat" if number % 4 == 3 else "Tabby cat", "score": 0.9}]
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
        lines.append(
            {"call": "google.vision.label_detection", "sha256": digest, "answer": {"labelAnnotations": labels}}
        )
    project.write("answers.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    project.write(
        "pyproject.toml", '[tool.mlassay]\nanswers = "recorded"\nmedia = "photos"\nrecordings = "answers.jsonl"\n'
    )
    return project.write("door.py", PROGRAM)
