"""Gives ultralytics' callers a model without weights, whose detections come from the engine in the real `Results`."""

import importlib
import os
import re
import sys
from typing import Any, Dict, Iterator, List, Tuple

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..cases.asker import Asker
from ..tracking.tracker import plain
from ..watch.substitutes import Cause
from .digests import digest

_PUBLISHED = re.compile(r"(yolo_?v?\d+[nsmlxbtce]?6?u?|rtdetr-[lx])(-(seg|pose|cls|obb))?")
_DATA_SETS = {"classify": "ImageNet", "pose": "coco-pose", "obb": "DOTAv1"}
_BLANK_SHAPE = (240, 320, 3)
_FRAMES_OF_VIDEO = 2
_KEYPOINTS = 17
# The trackers start no track below this confidence, and leave a picture without any track as it was detected.
_TRACKED_FROM = 0.25


def install(asker: Asker, method: str) -> None:
    def adapt(module: Any) -> None:
        kind = module.Model
        load, predict, track, names = kind._load, kind.predict, kind.track, kind.names

        def load_no_weights(model: Any, weights: Any, task: Any = None) -> None:
            stem = os.path.splitext(os.path.basename(str(weights)))[0]
            if type(model).__name__ not in ("YOLO", "RTDETR") or re.search("world|yoloe", stem):
                load(model, weights, task)
                return
            asker.obstacles.substitute("YOLO's weights", "mlassay answers in their place", Cause.SUPPLIED)
            model.task = task or importlib.import_module("ultralytics.nn.tasks").guess_model_task(stem + ".pt")
            model.model = sys.modules["torch"].nn.Linear(1, 1)  # so that it can be moved, and has a device
            model.model.fuse = lambda *_, **__: model.model
            model.model.detector = Detector(asker, method, model.task, stem)

        def either(real: Any, answered: Any) -> Any:
            def call(model: Any, *values: Any, **keywords: Any) -> Any:
                detector = getattr(model.model, "detector", None)
                return answered(detector, *values, **keywords) if detector else real(model, *values, **keywords)

            return call

        kind._load = load_no_weights
        kind.predict, kind.track = either(predict, Detector.predict), either(track, Detector.track)
        kind.names = property(either(names.fget, lambda detector: detector.names))

    after_import("ultralytics.engine.model", adapt)


def one_result(asker: Asker, method: str, task: str) -> Any:
    """Of a published model for that task, on a blank picture."""
    importlib.import_module("ultralytics")
    return Detector(asker, method, task, "yolov8n").predict(sys.modules["numpy"].zeros(_BLANK_SHAPE, "uint8"))[0]


class Detector:
    def __init__(self, asker: Asker, method: str, task: str, stem: str) -> None:
        self._asker, self._method, self._task = asker, method, task
        self._known = _published_names(task) if _PUBLISHED.fullmatch(stem) else {}
        # Only its weights tell a model's own classes. Every model has a first one.
        self.names = self._known or (asker.stub("the model's classes") if asker.stub else {0: "0"})

    def track(self, source: Any = None, stream: bool = False, persist: bool = False, **options: Any) -> Any:
        return self.predict(source, stream, **{"conf": 0.1, **options, "mode": "track"})

    def predict(self, source: Any = None, stream: bool = False, **options: Any) -> Any:
        results = (self._result(path, picture, key, options) for path, picture, key in _pictures_in(plain(source)))
        return results if stream else list(results)

    def _result(self, path: str, picture: Any, key: str, options: Message) -> Any:
        names, wanted, least = self._known or {0: "0"}, plain(options.get("classes")), plain(options.get("conf"))
        wanted = [wanted] if isinstance(wanted, int) else wanted if isinstance(wanted, (list, tuple)) else names
        numbers = {names.get(number, str(number)): number for number in wanted}
        request = {"source": key, "labels": list(numbers), "conf": least if isinstance(least, float) else None}
        reply = self._asker.service(self._method, request, self._asker.site()) if numbers else {}
        found = reply["answer"]["found"] if reply else []
        self._asker.tracker.lose(reply.get("origins", ()))
        rows = [[*_corners(one, picture.shape), one["confidence"], numbers[one["label"]]] for one in found]
        limit = options.get("max_det")
        parts = self._parts(
            rows[:limit] if isinstance(limit, int) else rows, picture.shape, options.get("mode") == "track"
        )
        return importlib.import_module("ultralytics.engine.results").Results(picture, path, self.names, **parts)

    def _parts(self, rows: List[List[float]], shape: Tuple[int, ...], tracks: bool) -> Dict[str, Any]:
        torch = sys.modules["torch"]
        if self._task == "classify":
            scores = torch.full((max(len(self._known), 1),), 1e-3)
            for row in rows:
                scores[int(row[5])] += 10 * row[4]
            return {"probs": scores / scores.sum()}
        boxes = torch.tensor(rows, dtype=torch.float32).reshape(-1, 6)
        if tracks and bool((boxes[:, 4] >= _TRACKED_FROM).any()):
            boxes = boxes[boxes[:, 4] >= _TRACKED_FROM]
            boxes = torch.cat([boxes[:, :4], torch.arange(1.0, len(boxes) + 1)[:, None], boxes[:, 4:]], dim=1)
        centres, sides = (boxes[:, :2] + boxes[:, 2:4]) / 2, boxes[:, 2:4] - boxes[:, :2]
        if self._task == "obb":
            return {"obb": torch.cat([centres, sides, torch.zeros(len(boxes), 1), boxes[:, 4:]], dim=1)}
        if self._task == "pose":
            spread = (torch.rand(_KEYPOINTS, 2, generator=torch.Generator().manual_seed(0)) - 0.5) * sides[:, None]
            sure = torch.full((len(boxes), _KEYPOINTS, 1), 0.9)
            return {"boxes": boxes, "keypoints": torch.cat([centres[:, None] + spread, sure], dim=2)}
        masks = torch.zeros(len(boxes), *shape[:2]) if self._task == "segment" and len(boxes) else None
        for at, (left, top, right, bottom) in enumerate([] if masks is None else boxes[:, :4].int().tolist()):
            masks[at, top:bottom, left:right] = 1  # type: ignore[index]
        return {"boxes": boxes, "masks": masks}


def _published_names(task: str) -> Dict[int, str]:
    folder = os.path.join(sys.modules["ultralytics"].__path__[0], "cfg", "datasets")
    yaml = importlib.import_module("yaml")
    with open(os.path.join(folder, _DATA_SETS.get(task, "coco") + ".yaml"), encoding="utf-8") as file:
        return dict(yaml.safe_load(file)["names"])


def _corners(found: Message, shape: Tuple[int, ...]) -> List[float]:
    """Within the picture, and at least a tenth of it wide and high."""
    sides = [(0.1 + 0.9 * found[name]) * size for name, size in (("width", shape[1]), ("height", shape[0]))]
    left, top = found["left"] * (shape[1] - sides[0]), found["top"] * (shape[0] - sides[1])
    return [left, top, left + sides[0], top + sides[1]]


def _pictures_in(source: Any) -> Iterator[Tuple[str, Any, str]]:
    """The path, the pixels and a key of each. A video, a camera or a folder has two blank ones."""
    numpy = sys.modules["numpy"]
    if isinstance(source, (list, tuple)):
        yield from (picture for one in source for picture in _pictures_in(one))
    elif isinstance(source, numpy.ndarray) or hasattr(source, "convert"):
        pixels = source if isinstance(source, numpy.ndarray) else numpy.array(source.convert("RGB"))[:, :, ::-1].copy()
        yield "image0.jpg", pixels, digest(pixels.tobytes())
    else:
        name = str(source)
        pixels = sys.modules["cv2"].imread(name) if os.path.isfile(name) else None
        for number in range(1 if pixels is not None else _FRAMES_OF_VIDEO):
            yield name, numpy.zeros(_BLANK_SHAPE, "uint8") if pixels is None else pixels, f"{name} {number}"
