"""Gives `speech_recognition`, installed or supplied, a microphone and the engine's transcripts."""

from typing import Any

from ..base.import_hooks import after_import
from ..cases.asker import Asker


def install(asker: Asker) -> None:
    def connect(package: Any) -> None:
        if asker.is_projects(package):
            return  # it is the code under test
        from . import recognition_answers, recognition_microphone

        recognition_answers.connect(asker, package)
        recognition_microphone.connect(asker, package)

    after_import("speech_recognition", connect)
