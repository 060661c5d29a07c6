"""`recognize_google` and `recognize_google_cloud`, answered by the engine."""

from typing import Any, Optional

from ..cases.asker import Asker
from ..tracking import answers
from ..tracking.tracker import plain
from .digests import digest
from .supplied.finder import is_supplied

_USUAL_CONFIDENCE = 0.5  # the package's, where the service gives none


def connect(asker: Asker, package: Any) -> None:
    def ask(method: str, audio_data: Any, language: str) -> Any:
        if not isinstance(audio_data, package.AudioData):
            raise ValueError("audio_data must be audio data")
        request = {"audio": digest(audio_data.get_wav_data()), "language": plain(language)}
        return asker.service("speech_recognition/" + method, request, asker.site())

    def followed(reply: Any, key: str) -> Any:
        """The answer's one list. Whether it is empty is a condition, which the solver may turn."""
        tracker = asker.tracker
        items = answers.follow_json(tracker, {key: [], **reply["answer"]}, reply["origins"])[key]
        length = tracker.length_of(items) if tracker.active else None
        if length is not None:
            tracker.note_comparison("hazard", "gt", length, 0)
        if not items:
            raise package.UnknownValueError
        return items

    def recognize_google(
        _: Any,
        audio_data: Any,
        key: Optional[str] = None,
        language: str = "en-US",
        pfilter: int = 0,
        show_all: bool = False,
        with_confidence: bool = False,
        *,
        endpoint: str = "",
    ) -> Any:
        reply = ask("recognize_google", audio_data, language)
        if show_all and not reply["answer"].get("alternative") and not _raises_for_show_all(package):
            return []
        alternatives = followed(reply, "alternative")
        best = alternatives[0]
        if reply["answer"].get("unrated"):
            del best["confidence"]
        if not show_all:
            return (
                (best["transcript"], best.get("confidence", _USUAL_CONFIDENCE))
                if with_confidence
                else best["transcript"]
            )
        for other in alternatives[1:]:
            del other["confidence"]  # the service rates only its best guess
        return {"alternative": alternatives, "final": True}

    def recognize_google_cloud(
        _: Any,
        audio_data: Any,
        credentials_json: Any = None,
        language: str = "en-US",
        preferred_phrases: Any = None,
        show_all: bool = False,
        **options: Any,
    ) -> Any:
        reply = ask("recognize_google_cloud", audio_data, options.get("language_code", language))
        if show_all:
            return _cloud_response(asker, reply)
        results = followed(reply, "results")
        return results[0]["alternatives"][0]["transcript"]

    package.Recognizer.recognize_google = recognize_google
    package.Recognizer.recognize_google_cloud = recognize_google_cloud


def _raises_for_show_all(package: Any) -> bool:
    """Before `recognize_google` moved to a module of its own, it gave an empty list instead."""
    return is_supplied(package) or hasattr(getattr(package, "recognizers", None), "google")


def _cloud_response(asker: Asker, reply: Any) -> Any:
    from .supplied.messages import family_of, parse_dict

    response = parse_dict(reply["answer"], family_of("speech").kind("RecognizeResponse")())
    answers.record(asker.tracker, response, reply["origins"])
    return response
