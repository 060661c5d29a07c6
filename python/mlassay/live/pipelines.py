"""Runs the program's own pipeline of transformers, with its real weights, and answers in the catalogue's form."""

import io
import os
import wave
from typing import Any, Dict

from .errors import Json, Refused

TASKS = {
    "transformers.text.text_classification": "text-classification",
    "transformers.text.zero_shot_classification": "zero-shot-classification",
    "transformers.image.image_classification": "image-classification",
    "transformers.image.zero_shot_image_classification": "zero-shot-image-classification",
    "transformers.image.object_detection": "object-detection",
    "transformers.audio.automatic_speech_recognition": "automatic-speech-recognition",
}
# The other options belong to the call.
_FOR_LOADING = ("revision", "tokenizer")


class Pipelines:
    def __init__(self) -> None:
        self._loaded: Dict[str, Any] = {}

    def answer(self, request: Json, content: bytes) -> Json:
        task, settings = TASKS[request["call"]], request.get("request") or {}
        if settings.get("in_memory"):
            raise Refused("the program builds its pipeline's model itself: give `pipeline` a name or a folder", True)
        options = dict(settings.get("options") or {})
        loading = {name: options.pop(name) for name in _FOR_LOADING if name in options}
        key = repr((task, settings.get("model"), loading))
        if key not in self._loaded:
            self._loaded[key] = _load(task, settings.get("model"), loading, request)
        return _run(self._loaded[key], task, content, settings, options)


def _load(task: str, model: Any, options: Json, request: Json) -> Any:
    os.chdir(request.get("folder") or ".")
    # Or transformers would ask the hub to convert an older checkpoint, in a thread of its own.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    if request.get("offline"):
        os.environ["HF_HUB_OFFLINE"] = "1"
    try:
        from transformers import pipeline

        # This is outside the sandbox, so a checkpoint's own code must not run.
        return pipeline(task, model=model, trust_remote_code=False, **options)
    except Exception as error:  # transformers has no one type for a missing, refused or broken model
        cause = (str(error).strip() or type(error).__name__).splitlines()[0][:200]
        if isinstance(error, ImportError):
            remedy = "install it where the program runs"
        else:
            remedy = "run once without --offline" if request.get("offline") else "check its name and the network"
        raise Refused(f"{model or task} can't be loaded ({cause}): {remedy}", fatal=True) from error


def _run(pipeline: Any, task: str, content: bytes, settings: Json, options: Json) -> Json:
    if task == "automatic-speech-recognition":
        return {"text": pipeline(_sound(content, pipeline.feature_extractor.sampling_rate), **options)["text"]}
    if task == "object-detection":
        return {"objects": pipeline(_picture(content), threshold=settings["threshold"], **options)}
    if task == "zero-shot-classification":
        text = content.decode("utf-8")
        result = pipeline(text, candidate_labels=settings["labels"], multi_label=settings["independent"], **options)
        classes = [{"label": label, "score": score} for label, score in zip(result["labels"], result["scores"])]
    elif task == "zero-shot-image-classification":
        classes = pipeline(_picture(content), candidate_labels=settings["labels"], **options)
    else:
        subject = content.decode("utf-8") if task == "text-classification" else _picture(content)
        classes = pipeline(subject, top_k=settings["count"], **options)
    return {"classes": [{"label": one["label"], "score": float(one["score"])} for one in classes]}


def _picture(content: bytes) -> Any:
    from PIL import Image

    return Image.open(io.BytesIO(content))


def _sound(content: bytes, rate: int) -> Any:
    """The samples of a plain WAV file at the model's rate. The pipeline hands anything else to ffmpeg."""
    import numpy

    try:
        with wave.open(io.BytesIO(content)) as sound:
            if (sound.getsampwidth(), sound.getnchannels(), sound.getframerate()) != (2, 1, rate):
                return content
            samples = numpy.frombuffer(sound.readframes(sound.getnframes()), "<i2")
            return {"raw": samples.astype("float32") / 2**15, "sampling_rate": rate}
    except (wave.Error, EOFError):
        return content
