"""Vision's face_detection: a detector finds the faces, and a zero-shot model reads each one."""

import bisect

from PIL import Image, ImageStat

from .detectors import Detection, detector
from .errors import Unavailable
from .face_points import FACE_POINTS
from .hub import Hub
from .pictures import corners, read_picture
from .question import Json, Question, present
from .vocabulary import Vocabulary
from .zero_shot import ZeroShot

FACE = "human face"
# Without these to lose to, a muzzle or a dial is a face.
RIVALS = ["person", "animal", "dog", "cat", "bird", "monkey", "clock", "flower"]

LIKELIHOODS = ["VERY_UNLIKELY", "UNLIKELY", "POSSIBLE", "LIKELY", "VERY_LIKELY"]

# In each group the texts compete. Those under None stand for "none of these".
READINGS: list[dict[str | None, str]] = [
    {
        "joy": "a photo of a smiling person.",
        "sorrow": "a photo of a sad person.",
        "anger": "a photo of an angry person.",
        "surprise": "a photo of a surprised person.",
        None: "a photo of a serious person.",
    },
    {"headwear": "a photo of a face with a hat or helmet.", None: "a photo of a face with hair."},
]


# These are answered too, but for most faces that show one, the model reads another.
UNRELIABLE = ["sorrow", "anger", "surprise"]


def likelihood(chance: float, rivals: int = 1) -> str:
    """A share counts for more where it was won against several rivals."""
    cuts = [0.25, 0.45, 0.65, 0.85] if rivals == 1 else [0.2, 0.35, 0.5, 0.65]
    return LIKELIHOODS[bisect.bisect(cuts, chance)]


class Faces:
    def __init__(self, hub: Hub) -> None:
        self._detector, finder = hub.load("FACES", detector)
        self._names = [name for name in [FACE, "face", *RIVALS] if self._detector.can_find(name)]
        if not {FACE, "face"} & set(self._names):
            raise Unavailable(f"{finder} finds no faces: set MLASSAY_MODEL_FACES to a model that does")
        self._reader: ZeroShot | None
        try:
            self._reader, reader = hub.load("EMOTIONS", ZeroShot)
        except Unavailable:
            self._reader, reader = None, "no model, as none could be loaded"
        self.name = f"{finder}, with emotions by {reader}"

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        """Takes a likelihood, or what one is of: "joy", "joy_likelihood" or "joyLikelihood"."""
        word = label.casefold().replace("_", "").removesuffix("likelihood")
        read = [name for group in READINGS for name in group if name and name not in UNRELIABLE] + LIKELIHOODS
        known = ["face", "underExposed", *(read if self._reader else [])]
        return word in [name.casefold().replace("_", "") for name in known]

    def answer(self, question: Question) -> Json:
        picture = read_picture(question)
        faces = [one for one in self._detector.detect(picture, self._names) if one.name not in RIVALS]
        return present(faceAnnotations=[self._describe(picture, face) for face in faces[: question.limit]])

    def _describe(self, picture: Image.Image, face: Detection) -> Json:
        skin, head = _pixels(face, picture, margin=0), _pixels(face, picture, margin=0.25)
        left, top, right, bottom = head
        brightness = ImageStat.Stat(picture.crop(skin).convert("L")).mean[0]
        annotation = {
            "boundingPoly": {"vertices": corners(head)},
            "fdBoundingPoly": {"vertices": corners(skin)},
            # Programs index these, so they must be there, though no model placed them.
            "landmarks": [
                {"type": name, "position": {"x": left + x * (right - left), "y": top + y * (bottom - top)}}
                for name, x, y in FACE_POINTS
            ],
            "detectionConfidence": round(face.score, 6),
            "underExposedLikelihood": likelihood(1 - brightness / 64),
            "blurredLikelihood": "UNKNOWN",
        }
        seen = self._reader.look(picture.crop(head)) if self._reader else None
        for group in READINGS:
            values = ["UNKNOWN"] * len(group)
            if self._reader:
                chances = self._reader.logits(seen, list(group.values())).softmax(0).tolist()
                values = [likelihood(chance, len(group) - 1) for chance in chances]
            annotation.update({f"{name}Likelihood": value for name, value in zip(group, values, strict=True) if name})
        return annotation


def _pixels(face: Detection, picture: Image.Image, margin: float) -> tuple[int, int, int, int]:
    """The face's box, widened by a share of its size. It lies in the picture and has some area."""

    def span(low: float, high: float, size: int) -> tuple[int, int]:
        extra = margin * (high - low)
        start = min(max(round((low - extra) * size), 0), size - 1)
        return start, max(min(round((high + extra) * size), size), start + 1)

    left, right = span(face.box[0], face.box[2], picture.width)
    top, bottom = span(face.box[1], face.box[3], picture.height)
    return left, top, right, bottom
