"""Vision's label_detection. A label's share is its own and that of all its kinds, so a beagle is also a mammal."""

import os
from collections import defaultdict

import torch
from PIL import Image
from transformers import AutoConfig

from .common_labels import UNSAID, all_labels, prompt, with_broader
from .hub import Hub, Source
from .label_habits import IN_VIEW, SELDOM, SELDOM_SHARE
from .pictures import read_picture
from .question import Json, Question, present
from .vocabulary import Vocabulary, mid_of, spelling
from .zero_shot import ZeroShot, matches_texts

# These three were chosen on every other recorded picture. bench/stand_in_agreement.py --held-out scores the rest.
TEMPERATURE = 2  # above 1, so that more than the main subject is named
CONTENDERS = 15  # or a large family, such as food, would gather a share from many poor matches
LEAST_SHARE = 0.1

RARE_LABELS = 3


def _chances(logits: dict[str, float]) -> list[tuple[str, float]]:
    """Of the best few, best first."""
    best = sorted(logits, key=logits.__getitem__, reverse=True)[:CONTENDERS]
    chances = (torch.tensor([logits[label] for label in best]) / TEMPERATURE).softmax(0)
    return list(zip(best, chances.tolist(), strict=True))


class ZeroShotLabels:
    def __init__(self, hub: Hub, name: str) -> None:
        self._model = hub.one(name, ZeroShot)
        self.name = self._model.name

    def _everyday(self, vocabulary: Vocabulary | None) -> list[str]:
        return [label for label in all_labels() if spelling(label, vocabulary)]

    def _rare(self, vocabulary: Vocabulary | None) -> list[str]:
        """Only on request, since a whole vocabulary takes most of an hour to encode."""
        return vocabulary.names if vocabulary and os.environ.get("MLASSAY_ALL_LABELS") == "1" else []

    def labels(self, vocabulary: Vocabulary | None) -> list[str]:
        return self._everyday(vocabulary) + self._rare(vocabulary)

    def impressions(
        self, picture: Image.Image, vocabulary: Vocabulary | None
    ) -> tuple[dict[str, float], dict[str, float]]:
        """Each label's share as the picture's subject, and how many standard deviations above the average it fits."""
        seen = self._model.look(picture)

        def fits(labels: list[str]) -> dict[str, float]:
            logits = self._model.logits(seen, [prompt(label) for label in labels]).tolist() if labels else []
            return dict(zip(labels, logits, strict=True))

        everyday = fits(self._everyday(vocabulary))
        shares: dict[str, float] = defaultdict(float)
        for label, chance in _chances(everyday):
            for broader in with_broader(label):
                shares[broader] += chance
        for label, chance in _chances(fits(self._rare(vocabulary)))[:RARE_LABELS]:
            shares[label] = max(shares[label], chance)
        logits = torch.tensor(list(everyday.values()))
        return shares, dict(zip(everyday, ((logits - logits.mean()) / logits.std()).tolist(), strict=True))

    def shares(self, picture: Image.Image, vocabulary: Vocabulary | None) -> dict[str, float]:
        shares, fits = self.impressions(picture, vocabulary)
        for label in SELDOM & shares.keys():
            shares[label] *= SELDOM_SHARE
        for label in IN_VIEW.keys() & fits.keys():
            if fits[label] >= IN_VIEW[label]:
                shares[label] = max(shares[label], LEAST_SHARE * (1 + fits[label] - IN_VIEW[label]))
        return shares


class ClassifierLabels:
    def __init__(self, source: Source) -> None:
        from .classifier import Classifier  # timm takes seconds to import

        self._model = Classifier(source)
        self.name = self._model.name

    def _of_class(self, index: int, vocabulary: Vocabulary | None) -> set[str]:
        spelled = [name for word in self._model.synonyms[index] if (name := spelling(word, vocabulary))]
        everyday = set(all_labels()).intersection(spelled)
        return {*spelled[:1], *everyday, *self._model.broader[index]}

    def labels(self, vocabulary: Vocabulary | None) -> list[str]:
        return [label for index in range(len(self._model.synonyms)) for label in self._of_class(index, vocabulary)]

    def shares(self, picture: Image.Image, vocabulary: Vocabulary | None) -> dict[str, float]:
        chances = self._model.chances(picture)
        shares: dict[str, float] = defaultdict(float)
        for index in chances.topk(min(CONTENDERS, len(chances))).indices.tolist():
            for label in self._of_class(index, vocabulary):
                shares[label] += float(chances[index])
        return shares


class Labels:
    def __init__(self, hub: Hub) -> None:
        def build(source: Source) -> ZeroShotLabels | ClassifierLabels:
            is_zero_shot = matches_texts(source.load(AutoConfig))
            return ZeroShotLabels(hub, source.name) if is_zero_shot else ClassifierLabels(source)

        self._model, self.name = hub.load("LABELS", build)

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        known = (name for name in self._model.labels(vocabulary) if name not in UNSAID)
        return spelling(label, vocabulary) is not None and label.casefold() in map(str.casefold, known)

    def answer(self, question: Question) -> Json:
        shares = self._model.shares(read_picture(question), question.vocabulary)
        scores: dict[str, float] = {}
        for label, share in sorted(shares.items(), key=lambda item: (-item[1], item[0])):
            name = spelling(label, question.vocabulary)
            if name and name not in UNSAID and share >= LEAST_SHARE:
                # Google's scores start at 0.5.
                scores.setdefault(name, round(0.5 + 0.49 * min(share, 1) ** 0.5, 6))
        annotations = [
            {"mid": mid_of(name, question.vocabulary), "description": name, "score": score, "topicality": score}
            for name, score in scores.items()
        ]
        return present(labelAnnotations=annotations[: question.limit])
