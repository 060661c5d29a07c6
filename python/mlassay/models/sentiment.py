"""Language's analyze_sentiment."""

import re
from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from .documents import Document, sentence_spans
from .hub import Hub, Source
from .question import Json, Question, present
from .vocabulary import Vocabulary

# Google's scores end here.
STRONGEST = 0.9


def _valence(label: str) -> float:
    stars = re.match(r"([1-5]) star", label)
    if stars:
        return (int(stars[1]) - 3) / 2
    for word, valence in [("neg", -1), ("neu", 0), ("pos", 1)]:
        if word in label.lower():
            return valence
    raise ValueError(f'its class "{label}" is not negative, neutral, positive or a number of stars')


class Valence:
    """A classifier's expected class, from -1 to 1."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModelForSequenceClassification)
        self._tokenizer = source.load(AutoTokenizer)
        labels = self._model.config.id2label
        self._valences = torch.tensor([float(_valence(labels[index])) for index in range(len(labels))])
        # A model without a neutral class is sure of everything. Softening it gives back some middle ground.
        self._temperature = 1 if 0 in self._valences else 4

    def of(self, sentence: str) -> float:
        tokens = self._tokenizer(sentence, truncation=True, max_length=256, return_tensors="pt")
        return float((self._model(**tokens).logits[0] / self._temperature).softmax(0) @ self._valences)


def overall(scores: Sequence[float]) -> Json:
    """The mean, and the sum of the sizes, in tenths."""
    tenths = [round(max(-STRONGEST, min(STRONGEST, score)) * 10) for score in scores]
    return {"magnitude": sum(map(abs, tenths)) / 10, "score": round(sum(tenths) / max(len(tenths), 1)) / 10}


class Sentiment:
    def __init__(self, hub: Hub) -> None:
        self._valence, self.name = hub.load("SENTIMENT", Valence)

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        return label.casefold() in ("negative", "neutral", "positive")

    def answer(self, question: Question) -> Json:
        document = Document(question)
        spans = sentence_spans(document.text)
        scores = [self._valence.of(document.text[start:end]) for start, end in spans]
        sentences = [
            {"text": document.span(*span), "sentiment": overall([score])}
            for span, score in zip(spans, scores, strict=True)
        ]
        return present(documentSentiment=overall(scores), language=document.language, sentences=sentences)
