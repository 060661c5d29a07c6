"""Models that find things in a picture: by any name, as OWL-ViT does, or from a fixed list, as DETR does."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from PIL import Image
from torchvision.ops import box_convert, nms
from transformers import AutoConfig, AutoModelForObjectDetection, AutoModelForZeroShotObjectDetection, AutoProcessor

from .embeddings import Embeddings
from .hub import Source
from .pictures import model_sized
from .zero_shot import pooled

# Boxes that overlap by more than this show one thing.
SAME_THING = 0.6

# COCO's names, where Open Images has another.
COCO_NAMES = {
    "cell phone": "mobile phone",
    "cow": "cattle",
    "cup": "coffee cup",
    "dining table": "table",
    "donut": "doughnut",
    "frisbee": "flying disc",
    "hair drier": "hair dryer",
    "keyboard": "computer keyboard",
    "microwave": "microwave oven",
    "mouse": "computer mouse",
    "potted plant": "houseplant",
    "remote": "remote control",
    "skis": "ski",
    "sports ball": "ball",
    "tv": "television",
}


@dataclass(frozen=True)
class Detection:
    name: str
    score: float  # from 0.5, where Google's lists end, to 1
    box: tuple[float, ...]  # left, top, right, bottom, as shares of the picture


def _detections(names: Sequence[str], scores: torch.Tensor, boxes: torch.Tensor, least: float) -> list[Detection]:
    """Best first. `scores` has a row for each box, and a column for each name."""
    best, which = scores.max(dim=1)
    kept = (best >= least) & (boxes[:, 2:] > boxes[:, :2]).all(dim=1)
    best, which, boxes = best[kept], which[kept], boxes[kept]
    return [
        Detection(names[which[i]], 0.5 + 0.5 * float((best[i] - least) / (1 - least)) ** 0.5, tuple(boxes[i].tolist()))
        for i in nms(boxes, best, SAME_THING)
    ]


class OpenDetector:
    # OWL-ViT's scores are low. This cut was chosen on recorded pictures that the benchmark's --held-out leaves out.
    LEAST = 0.15

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModelForZeroShotObjectDetection)
        self._towers = getattr(self._model, self._model.config.model_type)
        self._processor = source.load(AutoProcessor)
        self._texts = Embeddings(self._model, self._encode)
        self._last: tuple[Image.Image, torch.Tensor] | None = None

    def _encode(self, texts: list[str]) -> torch.Tensor:
        tokens = self._processor.tokenizer(texts, padding=True, max_length=16, truncation=True, return_tensors="pt")
        return pooled(self._towers.get_text_features(**tokens))

    def can_find(self, name: str) -> bool:
        return True

    def _grid(self, picture: Image.Image) -> torch.Tensor:
        """Nearly all of the work. The last is kept, as one picture is often asked for both objects and faces."""
        # A square, because some processors stretch a picture and others pad it, which would move the boxes.
        side = min(max(*picture.size, 4), 1024)
        square = picture.resize((side, side))
        if self._last is None or self._last[0] != square:
            pixels = self._processor(images=square, return_tensors="pt").pixel_values
            self._last = square, self._model.image_embedder(pixel_values=pixels)[0]
        return self._last[1]

    def detect(self, picture: Image.Image, names: Sequence[str]) -> list[Detection]:
        grid = self._grid(picture)
        patches = grid.flatten(1, 2)
        queries = self._texts.of([f"a photo of a {name.lower()}" for name in names])
        scores = self._model.class_predictor(patches, queries[None])[0][0].sigmoid()
        boxes = box_convert(self._model.box_predictor(patches, grid)[0], "cxcywh", "xyxy").clamp(0, 1)
        return _detections(names, scores, boxes, self.LEAST)


class ClosedDetector:
    LEAST = 0.7

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModelForObjectDetection)
        self._processor = source.load(AutoProcessor)
        named = {index: name.lower() for index, name in self._model.config.id2label.items() if name != "N/A"}
        self._names = {index: COCO_NAMES.get(name, name) for index, name in named.items()}

    def can_find(self, name: str) -> bool:
        return name.lower() in self._names.values()

    def detect(self, picture: Image.Image, names: Sequence[str]) -> list[Detection]:
        output = self._model(**self._processor(images=model_sized(picture), return_tensors="pt"))
        found = self._processor.post_process_object_detection(output, threshold=self.LEAST)[0]
        seen = [self._names.get(label) for label in found["labels"].tolist()]
        same = torch.tensor([[one == name.lower() for name in names] for one in seen]).reshape(len(seen), len(names))
        return _detections(names, same * found["scores"][:, None], found["boxes"].clamp(0, 1), self.LEAST)


def detector(source: Source) -> OpenDetector | ClosedDetector:
    is_open = source.load(AutoConfig).model_type in ("owlvit", "owlv2")
    return OpenDetector(source) if is_open else ClosedDetector(source)
