"""A picture classifier with a fixed list of classes, such as ImageNet's."""

import torch
from PIL import Image
from timm.data import ImageNetInfo
from transformers import AutoImageProcessor, AutoModelForImageClassification

from .common_labels import all_labels
from .hub import Source
from .pictures import model_sized
from .wordnet import WordNet


class Classifier:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModelForImageClassification)
        self._processor = source.load(AutoImageProcessor)
        labels = self._model.config.id2label
        names = [labels[index] for index in range(len(labels))]
        definitions = [""] * len(names)
        if len(names) == 1000 and names[0].startswith(("tench", "LABEL_")):
            imagenet = ImageNetInfo()
            names = [imagenet.index_to_description(index) for index in range(1000)]
            details = [imagenet.index_to_description(index, detailed=True) for index in range(1000)]
            definitions = [detail.partition(": ")[2] for detail in details]
        # For each class, its own synonyms and the everyday labels above it.
        self.synonyms = [name.split(", ") for name in names]
        self.broader: list[set[str]] = [set() for _ in names]
        try:
            wordnet = WordNet()
        except OSError:
            self.name += " (without broad labels: install wordnet-base, or set WNSEARCHDIR)"
            return
        everyday = {label.lower(): label for label in all_labels() if label != "Animal"}
        for broader, words, definition in zip(self.broader, self.synonyms, definitions, strict=True):
            broader.update(everyday[word] for word in wordnet.broader(words, definition) if word in everyday)

    def chances(self, picture: Image.Image) -> torch.Tensor:
        pixels = self._processor(images=model_sized(picture), return_tensors="pt")
        return self._model(**pixels).logits[0].softmax(0)
