"""Chooses the model for each task, and loads it once."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, cast

from .errors import Unavailable

# Best first. MLASSAY_MODEL_<TASK> replaces a list with one hub id or folder.
CHOICES = {
    "LABELS": ["google/siglip-base-patch16-224", "google/vit-base-patch16-224"],
    "OBJECTS": ["google/owlvit-base-patch32", "facebook/detr-resnet-50"],
    "FACES": ["google/owlvit-base-patch32"],
    "EMOTIONS": ["google/siglip-base-patch16-224"],
    "LANDMARKS": ["google/siglip-base-patch16-224"],
    "SENTIMENT": [
        "cardiffnlp/twitter-roberta-base-sentiment-latest",
        "nlptown/bert-base-multilingual-uncased-sentiment",
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    ],
    "ENTITIES": ["dslim/bert-base-NER"],
    "TOPICS": ["sentence-transformers/all-mpnet-base-v2", "sentence-transformers/all-MiniLM-L6-v2"],
    "SPEECH": ["openai/whisper-base", "openai/whisper-tiny"],
    "TEXTS": ["openai-community/gpt2", "distilbert/distilgpt2"],
}


@dataclass(frozen=True)
class Source:
    """A hub id or a folder."""

    name: str
    cached_only: bool

    def load(self, kind: Any) -> Any:
        """`kind` is one of transformers' Auto classes."""
        return kind.from_pretrained(self.name, local_files_only=self.cached_only)

    def model(self, kind: Any) -> Any:
        """Refuses a checkpoint for another task, which transformers would complete with random weights."""
        model, report = kind.from_pretrained(self.name, local_files_only=self.cached_only, output_loading_info=True)
        missing = sorted(key for key in report["missing_keys"] if "pooler" not in key)
        if missing:
            raise ValueError(f"it was trained for another task, and has no {missing[0]}")
        return model.float().eval().requires_grad_(False)


class Named(Protocol):
    name: str


Loaded = TypeVar("Loaded", bound=Named)


def _cause(error: BaseException) -> str:
    lines = str(error).strip().splitlines()
    return lines[0][:200] if lines else type(error).__name__


class Hub:
    def __init__(self) -> None:
        self.offline = False
        self._loaded: dict[tuple[object, str], Named] = {}
        self._failed: dict[tuple[object, str, bool], str] = {}

    def load(self, task: str, build: Callable[[Source], Loaded]) -> tuple[Loaded, str]:
        """The first of the task's choices that can be had, and what to call it in a report."""
        variable = f"MLASSAY_MODEL_{task}"
        chosen = os.environ.get(variable)
        choices = [chosen] if chosen else CHOICES[task]
        causes = []
        for name in choices:
            try:
                loaded = self.one(name, build)
            except Unavailable as error:
                causes.append(f"{name}: {error}")
                continue
            note = f" (in place of {choices[0]}, which could not be loaded)" if causes else ""
            return loaded, loaded.name + note
        remedy = "Run once without --offline to download one" if self.offline else "Check the network"
        raise Unavailable(
            f"no model for {task.lower()} could be loaded ({'; '.join(causes)}). "
            f"{remedy}, or set {variable} to a Hugging Face id or a folder."
        )

    def one(self, name: str, build: Callable[[Source], Loaded]) -> Loaded:
        """Tries the cache first, so that a model that is there costs no request."""
        if (build, name) in self._loaded:
            return cast(Loaded, self._loaded[build, name])
        for cached_only in [True] if self.offline else [True, False]:
            if (build, name, cached_only) in self._failed:
                continue
            try:
                self._loaded[build, name] = loaded = build(Source(name, cached_only))
            except Exception as error:  # transformers has no one type for a missing, refused or broken model
                self._failed[build, name, cached_only] = _cause(error)
            else:
                return loaded
        raise Unavailable(self._failed[build, name, self.offline])
