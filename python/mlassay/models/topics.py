"""Language's classify_text: the categories whose names lie nearest to the text, by a sentence encoder."""

import re

import torch
from transformers import AutoModel, AutoTokenizer

from .documents import Document
from .embeddings import Embeddings
from .errors import Unavailable
from .hub import Hub, Source
from .question import Json, Question, present, refusal
from .vocabulary import Vocabulary

LEAST_TOKENS = 20
# Turns similarities, which differ by hundredths, into shares.
TEMPERATURE = 0.025
# A category is named when it and those below it hold this share. Only the deepest on a path is.
LEAST_SHARE = 0.3


class Encoder:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModel)
        self._tokenizer = source.load(AutoTokenizer)
        self.labels = Embeddings(self._model, self.encode)

    def encode(self, texts: list[str]) -> torch.Tensor:
        tokens = self._tokenizer(texts, padding=True, truncation=True, max_length=256, return_tensors="pt")
        states = self._model(**tokens).last_hidden_state * tokens.attention_mask[..., None]
        return torch.nn.functional.normalize(states.sum(dim=1), dim=-1)


def _categories(vocabulary: Vocabulary | None) -> list[str]:
    if vocabulary is None:
        raise Unavailable("classify_text needs the list of categories: give --data a folder that holds it")
    return vocabulary.names


class Topics:
    def __init__(self, hub: Hub) -> None:
        self._encoder, self.name = hub.load("TOPICS", Encoder)

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        return label.casefold() in map(str.casefold, _categories(vocabulary))

    def answer(self, question: Question) -> Json:
        paths = _categories(question.vocabulary)
        text = Document(question).text
        if len(re.findall(r"\w+|[^\w\s]", text)) < LEAST_TOKENS:
            return refusal("Invalid text content: too few tokens (words) to process.")
        names = self._encoder.labels.of([path.strip("/").replace("/", ": ") for path in paths])
        own = (names @ self._encoder.encode([text])[0] / TEMPERATURE).softmax(0).tolist()
        shares = dict.fromkeys(paths, 0.0)
        for path, share in zip(paths, own, strict=True):
            while path:
                if path in shares:
                    shares[path] += share
                path = path.rpartition("/")[0]
        named = sorted((path for path in paths if shares[path] >= LEAST_SHARE), key=lambda path: -shares[path])
        categories = [
            # Google's confidences start at 0.5.
            {"name": path, "confidence": round(0.5 + 0.49 * (shares[path] - LEAST_SHARE) / (1 - LEAST_SHARE), 2)}
            for path in named
            if not any(other.startswith(path + "/") for other in named)
        ]
        return present(categories=categories)
