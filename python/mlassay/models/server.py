"""Gives each request to its stand-in. docs/stand-ins.md describes the requests."""

import importlib
from typing import Any

from .errors import BadInput, Unavailable
from .hub import Hub
from .question import DEFAULT_MEGAPIXELS, Json, Question, StandIn
from .vocabulary import read_vocabulary

# Imported on first use, so that a call needs only its own packages.
STAND_INS = {
    "google.vision.label_detection": "labels.Labels",
    "google.vision.object_localization": "objects.Objects",
    "google.vision.face_detection": "faces.Faces",
    "google.vision.landmark_detection": "landmarks.Landmarks",
    "google.vision.text_detection": "ocr.Reader",
    "google.vision.document_text_detection": "ocr.Reader",
    "google.language.analyze_sentiment": "sentiment.Sentiment",
    "google.language.analyze_entities": "entities.Entities",
    "google.language.analyze_entity_sentiment": "entities.EntitySentiment",
    "google.language.classify_text": "topics.Topics",
    "google.speech.recognize": "speech.Speech",
    "google.speech.long_running_recognize": "speech.Speech",
    "google.speech.streaming_recognize": "speech.Speech",
}


def _imported(path: str) -> Any:
    module, name = path.split(".")
    try:
        return getattr(importlib.import_module(f"{__package__}.{module}"), name)
    except Exception as error:  # packages that don't fit each other raise all sorts
        raise Unavailable(f"a package is missing or broken ({error}): pip install 'mlassay[models]'") from error


def _texts(request: Json, field: str) -> list[str]:
    texts = request.get(field)
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise BadInput(f'"{field}" must be a list of texts')
    return texts


class Server:
    def __init__(self) -> None:
        self._hub = Hub()
        self._stand_ins: dict[tuple[str, bool], StandIn] = {}

    def reply(self, request: Json) -> Json:
        try:
            return self._serve(request)
        except Unavailable as error:
            return {"error": str(error), "fatal": True}
        except BadInput as error:
            return {"error": str(error), "fatal": False}
        except Exception as error:  # one odd input must not cost the loaded models
            return {"error": f"the stand-in failed on this input: {type(error).__name__}: {error}", "fatal": False}

    def _serve(self, request: Json) -> Json:
        self._hub.offline = bool(request.get("offline"))
        operation = request.get("op")
        if operation == "continue":
            openings = _texts(request, "openings")
            writer, name = self._hub.load("TEXTS", _imported("writer.Writer"))
            seed = request.get("seed", 0)
            return {"texts": [writer.sentence(text, f"{seed} {i}") for i, text in enumerate(openings)], "model": name}
        if operation not in ("answer", "knows"):
            raise BadInput(f'"op" must be answer, knows or continue, not {operation}')
        call = str(request.get("call"))
        stand_in = self._stand_in(call)
        vocabulary = read_vocabulary(request["vocabulary"]) if request.get("vocabulary") else None
        if operation == "knows":
            known = [stand_in.knows(label, vocabulary) for label in _texts(request, "labels")]
            return {"known": known, "model": stand_in.name}
        settings, megapixels = request.get("request") or {}, request.get("megapixels", DEFAULT_MEGAPIXELS)
        question = Question(call, request.get("file"), request.get("text"), settings, vocabulary, megapixels)
        return {"answer": stand_in.answer(question), "model": stand_in.name}

    def _stand_in(self, call: str) -> StandIn:
        if call not in STAND_INS:
            raise Unavailable(f"no stand-in answers {call}: use --answers recorded or --answers live")
        key = (STAND_INS[call], self._hub.offline)
        if key not in self._stand_ins:
            self._stand_ins[key] = _imported(STAND_INS[call])(self._hub)
        return self._stand_ins[key]
