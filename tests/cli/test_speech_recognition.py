"""Programs that use the SpeechRecognition package run with it and without it."""

import sys

import pytest
from batches import Batch
from program_files import read_programs
from provisions import bare_interpreter

HEADER = """
    import speech_recognition as sr
    recognizer = sr.Recognizer()
"""

PROGRAMS = read_programs("speech_recognition/batch")


@pytest.fixture(scope="module", params=["installed", "3.6", "3.14"])
def batch(request, tmp_path_factory):
    python = sys.executable if request.param == "installed" else bare_interpreter(request.param)
    return Batch(tmp_path_factory, PROGRAMS, "--offline", header=HEADER, python=python)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_project_that_is_the_package_keeps_its_own_code(project):
    source = "class Recognizer:\n    def recognize_google(self):\n        return [][0]  # bug\n"
    project.write("speech_recognition/__init__.py", source)
    project.write(
        "app.py",
        "import speech_recognition\ndef listen():\n    return speech_recognition.Recognizer().recognize_google()\n",
    )
    assert project.test("app.py", "--offline").places == project.marked("speech_recognition/__init__.py")
