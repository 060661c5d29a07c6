"""Takes the place of `transformers.pipeline` for the tasks in the catalogue, and gives results in the same shapes."""

import functools
import importlib
import io
import json
import os
import types
from typing import Any, Callable, Dict, List, Optional

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..cases import sample
from ..cases.asker import Asker
from ..tracking.tracker import plain
from ..watch.substitutes import Cause
from . import checkpoints
from .digests import digest

_KNOWN_VERSIONS = ("4", "5")
_DEFAULT_MODELS = {
    "text_classification": "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "token_classification": "dbmdz/bert-large-cased-finetuned-conll03-english",
    "image_classification": "google/vit-base-patch16-224",
    "object_detection": "facebook/detr-resnet-50",
    "automatic_speech_recognition": "facebook/wav2vec2-base-960h",
    "audio_classification": "superb/wav2vec2-base-superb-ks",
}
# By the end of an architecture's name.
_TASKS = {
    "ForSequenceClassification": "text-classification",
    "ForTokenClassification": "token-classification",
    "ForImageClassification": "image-classification",
    "ForObjectDetection": "object-detection",
    "ForCTC": "automatic-speech-recognition",
    "WhisperForConditionalGeneration": "automatic-speech-recognition",
}
_INPUT_NAMES = ("inputs", "images", "image", "sequences", "text")
_USUAL_TOP_K = 5
# These change the real model's answer. No other option leaves the sandbox, since it may be a token.
_TELLING_OPTIONS = [
    "revision",
    "tokenizer",
    "hypothesis_template",
    "function_to_apply",
    "truncation",
    "max_length",
    "chunk_length_s",
    "generate_kwargs",
]


def install(asker: Asker, routes: List[Message]) -> None:
    by_task = {task: route for route in routes for task in route.get("tasks", ())}

    def make(version: str, task: Any = None, model: Any = None, *values: Any, **options: Any) -> Any:
        wanted = options.get("config") or model or _DEFAULT_MODELS.get(by_task.get(task, {}).get("call", ""))
        cache = options.get("cache_dir") or (options.get("model_kwargs") or {}).get("cache_dir")
        config = checkpoints.configuration(wanted, options.get("revision"), cache) if wanted else None
        route = by_task.get(task or _task_of(config or {}, model))
        if route is None and (task or config):
            return importlib.import_module("transformers.pipelines").pipeline(task, model, *values, **options)
        return Pipeline(asker, route or {}, Checkpoint(wanted, config, version), {**options, "task": task})

    def replace(module: Any) -> None:
        def pipeline(*values: Any, **options: Any) -> Any:
            return make(vars(module).get("__version__", _KNOWN_VERSIONS[-1]), *values, **options)

        module.pipeline = pipeline

    after_import("transformers", replace)


def _task_of(config: Message, model: Any) -> Optional[str]:
    if "entailment" in " ".join(checkpoints.labels_of(config)).lower() and "nli" in str(model).lower():
        return "zero-shot-classification"
    architecture = (config.get("architectures") or [""])[0]
    return next((task for ending, task in _TASKS.items() if architecture.endswith(ending)), None)


class Checkpoint:
    def __init__(self, model: Any, config: Optional[Message], version: str) -> None:
        self.name = os.fsdecode(model) if isinstance(model, (str, os.PathLike)) else type(model).__name__
        self.config = config
        # How to load it again.
        self.request: Message = {"model": self.name if model else None}
        if model and not isinstance(model, (str, os.PathLike)):
            self.request["in_memory"] = True
        self.version = version


class Pipeline:
    """Each method that is named for a call gives the result for one input."""

    def __init__(self, asker: Asker, route: Message, checkpoint: Checkpoint, options: Message) -> None:
        if "grouped_entities" in options and checkpoint.version.startswith("5"):
            raise TypeError("_sanitize_parameters() got an unexpected keyword argument 'grouped_entities'")
        self.task = options["task"]
        self.device = options.get("device", "cpu")
        config = checkpoint.config or {}
        names = {int(number): label for number, label in (config.get("id2label") or {}).items()}
        known = {**config, "id2label": names, "label2id": {label: number for number, label in names.items()}}
        known["num_labels"] = len(checkpoints.labels_of(config))
        self.model = types.SimpleNamespace(config=types.SimpleNamespace(**known), name_or_path=checkpoint.name)
        self._asker, self._route, self._checkpoint, self._options = asker, route, checkpoint, options
        self._telling: Message = {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or self._asker.stub is None:
            raise AttributeError(name)
        self._asker.obstacles.substitute(f"a pipeline's {name}", "no model is loaded")
        return self._asker.stub("pipeline." + name)

    def __call__(self, *values: Any, **keywords: Any) -> Any:
        if self._checkpoint.version.partition(".")[0] not in _KNOWN_VERSIONS:
            self._give_up(
                f"mlassay knows the results of transformers 4 and 5, not {self._checkpoint.version}: use those"
            )
        if not self._route:
            self._config()
        inputs = values[0] if values else next(keywords[name] for name in _INPUT_NAMES if name in keywords)
        options = {**self._options, **keywords}
        self._telling = {name: options[name] for name in _TELLING_OPTIONS if _is_json(options.get(name))}
        if len(values) > 1:
            options["candidate_labels"] = values[1]
        one: Callable[[Any], Any] = functools.partial(getattr(self, "_" + self._route["call"]), options)
        if isinstance(inputs, types.GeneratorType):
            return map(one, inputs)
        if any(base.__name__ == "Dataset" for base in type(inputs).__mro__):
            return (one(inputs[at]) for at in range(len(inputs))) if hasattr(inputs, "__len__") else map(one, inputs)
        if isinstance(inputs, list) and not inputs and self._checkpoint.version.startswith("5"):
            is_of_tokens = self._route["call"] == "token_classification"
            raise (
                ValueError("At least one input is required.") if is_of_tokens else IndexError("list index out of range")
            )
        if isinstance(inputs, (list, tuple)):
            return [one(item) for item in inputs]
        result = one(inputs)
        # For one text, the result is in a list, unless the call itself gave `top_k`.
        is_listed = self._route["call"] == "text_classification" and "top_k" not in keywords
        return [result] if is_listed and not isinstance(inputs, dict) else result

    predict = transform = __call__

    def _give_up(self, reason: str) -> Any:
        self._asker.obstacles.substitute("transformers.pipeline", reason, Cause.UNUSABLE)
        raise ConnectionError(reason)

    def _config(self) -> Message:
        name = self._checkpoint.name
        if self._checkpoint.config is None and (" " in name or "Stub" in name):
            self._give_up("its pipeline's model comes from something that is missing here: give it the model's name")
        if self._checkpoint.config is None:
            self._give_up(f"it needs the configuration of {name}, for its labels: run `hf download {name} config.json`")
        return self._checkpoint.config or {}

    def _ask(self, subject: Any, **request: Any) -> Any:
        medium = self._route["method"].split(".")[1]
        if medium == "text":
            text = subject.get("text") if isinstance(subject, dict) else subject
            if not isinstance(text, str):
                raise ValueError("text input must be of type `str` (single example) or `list[str]` (batch)")
            request["document"] = {"content": plain(text)}
        else:
            request[medium] = digest(_content(subject))
        request.update(self._checkpoint.request, options=self._telling)
        return self._asker.service_json(self._route["method"], request)

    def _classes(self, subject: Any, labels: List[str], count: Optional[int], is_independent: bool) -> Any:
        count = len(labels) if count is None else max(0, min(count, len(labels)))
        return self._ask(subject, labels=labels, count=count, independent=is_independent)["classes"]

    def _own_classes(self, options: Message, subject: Any, count: Optional[int]) -> Any:
        config = self._config()
        labels = checkpoints.labels_of(config)
        is_multi_label = config.get("problem_type") == "multi_label_classification" or len(labels) == 1
        function = str(options.get("function_to_apply") or ("sigmoid" if is_multi_label else "softmax")).lower()
        if "none" in function or config.get("problem_type") == "regression":
            self._give_up("its pipeline gives raw scores, which have no range: test the code after it on its own")
        return self._classes(subject, labels, count, "sigmoid" in function)

    def _text_classification(self, options: Message, text: Any) -> Any:
        # Each word is at least one token.
        room, words = self._config().get("max_position_embeddings"), len(text.split()) if type(text) is str else 0
        if room and words > room and not options.get("truncation"):
            raise RuntimeError(f"The size of tensor a ({words} or more) must match the size of tensor b ({room})")
        if "top_k" in options:
            return self._own_classes(options, text, options["top_k"])
        if options.get("return_all_scores") and self._checkpoint.version.startswith("4"):
            order = checkpoints.labels_of(self._config())
            return sorted(self._own_classes(options, text, None), key=lambda one: order.index(plain(one["label"])))
        return self._own_classes(options, text, 1)[0]

    def _image_classification(self, options: Message, picture: Any) -> Any:
        return self._own_classes(options, picture, options.get("top_k") or _USUAL_TOP_K)

    def _audio_classification(self, options: Message, sound: Any) -> Any:
        return self._own_classes(options, sound, options.get("top_k"))

    def _zero_shot_classification(self, options: Message, text: Any) -> Any:
        labels = _candidates(options, is_empty=plain(text) == "")
        classes = self._classes(text, labels, None, bool(options.get("multi_label")) or len(labels) == 1)
        return {"sequence": text, **{key + "s": [one[key] for one in classes] for key in ("label", "score")}}

    def _zero_shot_image_classification(self, options: Message, picture: Any) -> Any:
        return self._classes(picture, _candidates(options), None, "siglip" in self._checkpoint.name)

    def _token_classification(self, options: Message, text: Any) -> Any:
        strategy = str(options.get("aggregation_strategy") or "none").lower()
        is_grouped = bool(options.get("grouped_entities")) or not strategy.endswith("none")
        labels = checkpoints.labels_of(self._config())
        if is_grouped:
            labels = [label[2:] if label.startswith(("B-", "I-")) else label for label in labels]
        kept = [label for label in dict.fromkeys(labels) if label not in options.get("ignore_labels", ["O"])]
        entities = self._ask(text, labels=kept, most_words=3 if is_grouped else 1)["entities"] if kept else []
        for entity in entities:
            # JSON can't hold NumPy's floats, which is a common crash. They can't be tracked either.
            if not self._asker.tracker.active:
                entity["score"] = _float32(entity["score"])
            if is_grouped:
                entity["entity_group"] = entity.pop("entity")
                del entity["index"]
        return entities

    def _object_detection(self, options: Message, picture: Any) -> Any:
        labels = [label for label in checkpoints.labels_of(self._config()) if label != "N/A"]
        return self._ask(picture, labels=labels, threshold=options.get("threshold", 0.5))["objects"]

    def _automatic_speech_recognition(self, options: Message, sound: Any) -> Any:
        heard = self._ask(sound)
        text = heard["text"]
        # Whisper starts with a space, and a vocabulary of capitals gives nothing else.
        if "whisper" in self._checkpoint.name:
            text = self._asker.tracker.apply("add", lambda gap, rest: gap + rest.lstrip(), [" ", text])
        elif self._checkpoint.name.endswith("960h"):
            text = self._asker.tracker.apply("upper", str.upper, [text])
        result: Dict[str, Any] = {"text": text}
        if options.get("return_timestamps"):
            parts = str(text).split() if options["return_timestamps"] in ("word", "char") else [text]
            result["chunks"] = [{"text": part, "timestamp": (at / 2, (at + 1) / 2)} for at, part in enumerate(parts)]
            # Whisper predicts no end where the sound stops within a word.
            if parts and "whisper" in self._checkpoint.name and plain(heard.get("is_cut_off")):
                result["chunks"][-1]["timestamp"] = ((len(parts) - 1) / 2, None)
        return result


def _candidates(options: Message, is_empty: bool = False) -> List[str]:
    given = options.get("candidate_labels") or []
    labels = [part.strip() for part in given.split(",")] if isinstance(given, str) else given
    if is_empty or not labels:
        raise ValueError("You must include at least one label and at least one sequence.")
    return list(dict.fromkeys(map(str, labels)))


def _content(subject: Any) -> bytes:
    """Of a file, bytes, a picture or samples. An address stands for itself."""
    if isinstance(subject, dict):
        subject = subject.get("raw", subject.get("array"))
    if isinstance(subject, (str, os.PathLike)) and os.path.isfile(subject):
        with open(subject, "rb") as file:
            return file.read()
    if isinstance(subject, bytes):
        return subject
    # The real model needs a whole file.
    if sample.has_file() and hasattr(subject, "getpixel"):
        whole = io.BytesIO()
        subject.convert("RGB").save(whole, "BMP")
        return whole.getvalue()
    if sample.has_file() and hasattr(subject, "tobytes"):
        return sample.content_for("speech.wav") or sample.content_for("photo.jpg") or b""
    return bytes(subject.tobytes()) if hasattr(subject, "tobytes") else str(subject).encode("utf-8", "replace")


def _is_json(value: Any) -> bool:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):
        return False
    return value is not None


def _float32(number: float) -> Any:
    try:
        return importlib.import_module("numpy").float32(number)
    except ImportError:
        return number
