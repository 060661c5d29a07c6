"""A model such as SigLIP or CLIP, which says how well any text fits a picture."""

from collections.abc import Sequence
from typing import Any

import torch
from PIL import Image
from transformers import AutoModel, AutoProcessor

from .embeddings import Embeddings
from .hub import Source
from .pictures import model_sized


def pooled(output: Any) -> torch.Tensor:
    """Some models wrap their features, and others return them bare."""
    return getattr(output, "pooler_output", output)


def matches_texts(config: Any) -> bool:
    return hasattr(config, "text_config") and hasattr(config, "vision_config")


class ZeroShot:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModel)
        if not matches_texts(self._model.config):
            raise ValueError("it is not a zero-shot model such as SigLIP or CLIP")
        self._processor = source.load(AutoProcessor)
        self._texts = Embeddings(self._model, self._encode)

    def _encode(self, texts: list[str]) -> torch.Tensor:
        # SigLIP reads its result from the last place of a fully padded text.
        padding = "max_length" if "siglip" in self._model.config.model_type else "longest"
        length = self._model.config.text_config.max_position_embeddings
        tokens = self._processor.tokenizer(
            texts, padding=padding, max_length=length, truncation=True, return_tensors="pt"
        )
        return pooled(self._model.get_text_features(**tokens))

    def look(self, picture: Image.Image) -> torch.Tensor:
        pixels = self._processor(images=model_sized(picture), return_tensors="pt")
        return torch.nn.functional.normalize(pooled(self._model.get_image_features(**pixels))[0], dim=-1)

    def logits(self, seen: torch.Tensor, texts: Sequence[str]) -> torch.Tensor:
        """Only their differences mean something."""
        return self._texts.of(texts) @ seen * self._model.logit_scale.exp()
