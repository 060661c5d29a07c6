"""What a program lacks is stubbed, and a failure that only a stub caused is never the program's."""

import textwrap

import pytest
from twins import CASES, HEADER, Twins, quick_python

PROGRAMS = {
    "microphone": """
        import wave

        import pyaudio
        from google.cloud import speech

        def listen():
            audio = pyaudio.PyAudio()
            stream = audio.open(format=pyaudio.paInt16, channels=1, rate=16000, input=True)
            frames = [stream.read(1024) for _ in range(80)]
            with wave.open("said.wav", "wb") as file:
                file.setnchannels(1)
                file.setsampwidth(audio.get_sample_size(pyaudio.paInt16))
                file.setframerate(16000)
                file.writeframes(b"".join(frames))
            sound = speech.RecognitionAudio(content=open("said.wav", "rb").read())
            answer = speech.SpeechClient().recognize(config={"language_code": "en-US"}, audio=sound)
            return answer.results[0].alternatives[0].transcript  # bug
            # fixed: return [result.alternatives[:1] for result in answer.results]
    """,
    "slips_in_the_standard_library": """
        import datetime
        import os
        import textwrap
        import urllib

        def caption():
            return textwrap.shortern(str(_labels(b"")), 40)  # bug
            # fixed: return textwrap.shorten(str(_labels(b"")), 40)

        def stamp():
            return _labels(b""), datetime.now()  # bug
            # fixed: return _labels(b""), datetime.datetime.now()

        def folder():
            return _labels(b""), os.getcdw()  # bug
            # fixed: return _labels(b""), os.getcwd()

        def on_another_machine():
            os.startfile(urllib.robotparser.RobotFileParser(_labels(b"")))
    """,
    "chat_bot": """
        import telebot
        from config import TOKEN

        bot = telebot.TeleBot(TOKEN)

        @bot.message_handler(content_types=["photo"])
        def on_photo(message):
            content = bot.download_file(bot.get_file(message.photo[-1].file_id).file_path)
            name = _labels(content)[0]  # bug
            if message.chat.type == "private":
                bot.reply_to(message, "I see: " + name)

        bot.polling()
    """,
    "task_queue": """
        from celery import Celery

        app = Celery("tags")

        class Store:
            @app.memoized(seconds=5)
            def tag(self, path):
                return _labels(open(path, "rb").read())[0]  # bug

        @app.task(bind=True)
        def tag_later(self, path):
            return Store().tag(path)

        if __name__ == "__main__":
            print(tag_later.delay("a.jpg").id, tag_later(path="b.jpg"))
    """,
    "listener_class": """
        import tweepy
        from keys import *

        class Listener(tweepy.StreamListener):
            def on_status(self, status):
                if "media" in status.entities:
                    print(_labels(open(status.entities["media"][0]["path"], "rb").read())[0])  # bug

        if __name__ == "__main__":
            tweepy.Stream(tweepy.OAuthHandler(CONSUMER_KEY, CONSUMER_SECRET), Listener()).filter(track=["cat"])
    """,
    "database_and_mail": """
        import smtplib
        import sqlite3
        from email.mime.text import MIMEText

        def report():
            cursor = sqlite3.connect("photos.db").cursor()
            cursor.execute("SELECT path, owner FROM photos")
            path, owner = cursor.fetchone()
            message = MIMEText(_labels(open(path, "rb").read())[0])  # bug
            message["To"] = owner
            with smtplib.SMTP("mail.invalid", 587) as server:
                server.sendmail("me@mail.invalid", owner, message.as_string())
    """,
    "download": """
        import urllib.request

        def tag_webcam():
            urllib.request.urlretrieve("http://webcam.invalid/now", "now.jpg")
            return _labels(open("now.jpg", "rb").read())[0]  # bug
    """,
    "stub_as_key": """
        import shop

        PRICES = {"small": 1, "large": 2}

        def price():
            order = shop.next_order()
            cost = PRICES[order.size] + [5, 6][order.lane]
            if order.extra in PRICES:
                cost += 10 // int(order.count)
            return _labels(order.picture)[0], cost  # bug
    """,
    "optional_import": """
        try:
            import ujson as json
        except ImportError:
            import json

        def tag():
            names = json.loads(json.dumps(_labels(open("a.jpg", "rb").read())))
            return names[0]  # bug
            # fixed: return names[:1]
    """,
    "spread_stub": """
        import pygame

        def _clicked(x, y, button):
            return _labels(open("board.png", "rb").read())[0]  # bug

        def play():
            for event in pygame.event.get():
                print(_clicked(*event.pos, **event.details), "{}, {}".format(*event.pos))
    """,
    "rest_with_urllib": """
        import base64
        import json
        from urllib.request import Request, urlopen

        import secrets_of_mine

        def tag():
            image = {"content": base64.b64encode(open("a.jpg", "rb").read()).decode()}
            body = json.dumps({"requests": [{"image": image, "features": [{"type": "LABEL_DETECTION"}]}]}).encode()
            url = "https://vision.googleapis.com/v1/images:annotate?key=" + secrets_of_mine.KEY
            answer = json.load(urlopen(Request(url, body, {"Content-Type": "application/json"})))["responses"][0]
            return answer["labelAnnotations"]  # bug
            # fixed: return answer.get("labelAnnotations")
    """,
}
FILES = {
    "old_helpers.py": "def shout(text):\n    print text\n",
    "uses_python_2.py": HEADER + "import old_helpers\n\ndef tag():\n    old_helpers.shout(_labels(b''))\n",
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, files=FILES, python=quick_python())


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(twins, name):
    twins.check(name)


def test_python_2_import_is_blocked_and_not_blamed(twins):
    assert twins.run.target("uses_python_2.py::tag")["status"] == "blocked"
    assert "this is Python 2" in twins.run.target("uses_python_2.py::tag")["reason"]
    assert twins.findings("uses_python_2.py") == []


def test_report_lists_the_stubs(twins):
    stubbed = {one["subject"]: one["reason"] for one in twins.report["stubbed"]}
    assert stubbed["telebot"] == stubbed["config"] == "it is not installed"
    assert stubbed["urllib.urlretrieve"] == "it needs the network"
    assert "ujson" not in stubbed


def test_finding_replays_with_its_stubs(twins):
    (finding,) = twins.findings("chat_bot.py")
    replay = ("replay", "--python", quick_python(), finding["id"])
    assert twins.project.run(*replay).status == 1
    twins.project.write("chat_bot.py", (twins.project.path / "chat_bot_fixed.py").read_text())
    assert twins.project.run(*replay).status == 0


def test_same_seed_gives_same_findings(twins):
    again = twins.project.test(
        "--offline",
        "--seed",
        1,
        "--cases",
        CASES,
        "--jobs",
        1,
        "task_queue.py",
        "stub_as_key.py",
        python=quick_python(),
    )
    facts = ("id", "severity", "input", "given")
    first = twins.findings("stub_as_key.py") + twins.findings("task_queue.py")
    second = [finding for finding in again.findings if finding["kind"] == "crash"]
    assert [[one[fact] for fact in facts] for one in second] == [[one[fact] for fact in facts] for one in first] != []


def test_fixture_gives_what_a_stub_cannot(project):
    source = """
    import shop

    def price():
        return shop.PRICES[len(_labels(open("a.jpg", "rb").read()))]  # bug
    """
    project.write("app.py", HEADER + textwrap.dedent(source))
    project.write(
        "fakes.py",
        """
        import sys
        import types

        def install():
            sys.modules["shop"] = types.SimpleNamespace(PRICES=[0, 5])
        """,
    )
    assert project.test("--offline", "--cases", CASES, "app.py", python=quick_python()).findings == []
    run = project.test("--offline", "--cases", CASES, "--fixture", "fakes.py::install", "app.py", python=quick_python())
    assert run.places == project.marked("app.py")
    assert "shop" not in [one["subject"] for one in run.report["stubbed"]]
