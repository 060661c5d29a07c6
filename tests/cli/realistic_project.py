"""Programs with poor accuracy, and model-labelled inputs with made-up recordings for them."""

import hashlib
import json
import wave

from PIL import Image, ImageDraw
from program_files import read_program

MARKUP = '<img src=x onerror="document.title=1">'
GATE = read_program("realistic_project/gate.py")
MOOD = read_program("realistic_project/mood.py")
LAMP = read_program("realistic_project/lamp.py")
OPTIONS = ("--offline", "--answers", "recorded", "--media", "media", "--recordings", "answers.jsonl", "--cases", 40)


def _recording(call, content, answer):
    return json.dumps({"call": call, "sha256": hashlib.sha256(content).hexdigest(), "answer": answer})


def _pictures(folder):
    for label, count in (("vehicle", 20), ("tree", 10)):
        (folder / label).mkdir(parents=True)
        for number in range(count):
            file = folder / label / (f"{MARKUP}.png" if number == 1 else f"{number}.png")
            picture = Image.new("RGB", (400, 300), (10 * number, 120, 200 if label == "vehicle" else 20))
            ImageDraw.Draw(picture).ellipse((50, 50, 250, 250), "white")
            picture.save(file)
            names = ["Tree"] if label == "tree" else ["Car", MARKUP] + ["Vehicle"] * (number % 5 == 0)
            answer = {"labelAnnotations": [{"description": name, "score": 0.9} for name in names]}
            yield _recording("google.vision.label_detection", file.read_bytes(), answer)


def _texts(folder):
    for label, sign in (("positive", 1), ("negative", -1)):
        (folder / label).mkdir(parents=True)
        for number in range(30):
            text = f"Day {number} was {'lovely' if sign > 0 else 'awful'} {MARKUP}"
            (folder / label / f"{number}.txt").write_text(text)
            answer = {"documentSentiment": {"score": sign * (1 + number % 8) / 10, "magnitude": 0.5}}
            yield _recording("google.language.analyze_sentiment", text.encode(), answer)


def _sounds(folder):
    (folder / "light").mkdir(parents=True)
    for number in range(12):
        file = folder / "light" / f"{number}.wav"
        with wave.open(str(file), "wb") as sound:
            sound.setparams((1, 2, 16000, 0, "NONE", ""))
            sound.writeframes(bytes([number, 8, 0, 0]) * 4000)
        heard = {"transcript": "light on" if number % 3 == 0 else "like on", "confidence": 0.8}
        yield _recording("google.speech.recognize", file.read_bytes(), {"results": [{"alternatives": [heard]}]})


def write_realistic(project):
    for name, text in {"gate.py": GATE, "mood.py": MOOD, "lamp.py": LAMP}.items():
        project.write(name, text)
    media = project.path / "media"
    project.write("answers.jsonl", "\n".join([*_pictures(media), *_texts(media), *_sounds(media)]))
    return project
