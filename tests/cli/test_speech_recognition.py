"""Programs that use the SpeechRecognition package run with it and without it."""

import sys

import pytest
from batches import Batch
from provisions import bare_interpreter

HEADER = """
    import speech_recognition as sr
    recognizer = sr.Recognizer()
"""

PROGRAMS = {
    "file": """
        def check(path):
            with sr.AudioFile(path) as source:
                audio = recognizer.record(source)
            1 / (audio.sample_rate == 16000 and audio.get_wav_data().startswith(b"RIFF") and len(audio.frame_data) > 0)
            text = recognizer.recognize_google(audio, language="en-US")  # bug
            if text.startswith("call ") and text.endswith(" now"):
                [].pop()  # bug
    """,
    "microphone": """
        def _hear():
            with sr.Microphone() as source:
                recognizer.adjust_for_ambient_noise(source, duration=1)
                audio = recognizer.listen(source, timeout=5)
            try:
                return recognizer.recognize_google(audio)
            except sr.UnknownValueError:
                return None
        def check():
            if _hear() == "computer" and _hear() == "lights on":
                [].pop()  # bug
    """,
    "details": """
        def check(audio):
            try:
                text, confidence = recognizer.recognize_google(audio, with_confidence=True)
            except sr.UnknownValueError:
                return
            guesses = recognizer.recognize_google(audio, show_all=True)["alternative"]
            1 / (guesses[0] == {"transcript": text, "confidence": confidence})
            return [guess["confidence"] for guess in guesses]  # bug
    """,
    "cloud": """
        def check(audio):
            results = recognizer.recognize_google_cloud(audio, "missing.json", show_all=True).results
            text = recognizer.recognize_google_cloud(audio, language_code="en-US")  # bug
            1 / (text == results[0].alternatives[0].transcript)
    """,
    "background": """
        def check():
            heard = []
            stop = recognizer.listen_in_background(sr.Microphone(), lambda _, audio: heard.append(audio.get_raw_data()))
            stop(wait_for_stop=False)
            1 / (len(set(heard)) == len(heard) > 1)
    """,
}


@pytest.fixture(scope="module", params=["installed", "3.6", "3.14"])
def batch(request, tmp_path_factory):
    python = sys.executable if request.param == "installed" else bare_interpreter(request.param)
    return Batch(tmp_path_factory, PROGRAMS, "--offline", header=HEADER, python=python)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)
