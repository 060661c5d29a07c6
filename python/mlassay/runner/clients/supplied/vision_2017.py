"""`vision.Client()`, as in google-cloud-vision 0.25."""

import base64
import enum
import functools
from typing import Any, Dict, List, Optional, Tuple

from ...cases.asker import Asker
from . import records
from .messages import family_of, parse_dict
from .records import Record, each, retyped
from .scalars import float32

# Each method's feature, and the attribute of the annotations that it gives.
_METHODS = {
    "detect_crop_hints": ("CROP_HINTS", "crop_hints"),
    "detect_faces": ("FACE_DETECTION", "faces"),
    "detect_full_text": ("DOCUMENT_TEXT_DETECTION", "full_texts"),
    "detect_labels": ("LABEL_DETECTION", "labels"),
    "detect_landmarks": ("LANDMARK_DETECTION", "landmarks"),
    "detect_logos": ("LOGO_DETECTION", "logos"),
    "detect_properties": ("IMAGE_PROPERTIES", "properties"),
    "detect_safe_search": ("SAFE_SEARCH_DETECTION", "safe_searches"),
    "detect_text": ("TEXT_DETECTION", "texts"),
    "detect_web": ("WEB_DETECTION", "web"),
}
_EMOTIONS = ("joy", "sorrow", "surprise", "anger")

FeatureTypes = records.constants("FeatureTypes", " ".join(feature for feature, _ in _METHODS.values()))
LandmarkTypes: Any = enum.Enum("LandmarkTypes", family_of("vision").schema.enums["FaceAnnotation.Landmark.Type"])  # type: ignore[misc]


class Likelihood(enum.IntEnum):
    """Its values were its names. It is a number underneath, since the tracker follows no other enum."""

    UNKNOWN, VERY_UNLIKELY, UNLIKELY, POSSIBLE, LIKELY, VERY_LIKELY = range(6)

    @property
    def value(self) -> Any:
        return self.name

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return cls.__members__.get(value)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return "Likelihood." + self.name

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class Feature:
    def __init__(self, feature_type: str, max_results: int = 1) -> None:
        self.feature_type, self.max_results = getattr(FeatureTypes, feature_type), int(max_results)


class Image:
    def __init__(self, client: Any, content: Any = None, filename: Any = None, source_uri: Any = None) -> None:
        if [content, filename, source_uri].count(None) != 2:
            raise ValueError("An image needs exactly one of content, filename and source_uri.")
        if filename is not None:
            with open(filename, "rb") as file:
                content = file.read()
        self.client, self.source = client, source_uri
        self.content = content.encode("ascii") if isinstance(content, str) else content

    def as_dict(self) -> Dict[str, Any]:
        if self.content is not None:
            return {"content": base64.b64encode(self.content).decode("ascii")}
        return {"source": {"gcs_image_uri" if self.source.startswith("gs://") else "image_uri": self.source}}

    def detect(self, features: List[Feature]) -> Any:
        return self.client._annotate([(self, features)])

    def _detect(self, method: str, limit: int = 10, context: Optional[Dict[str, Any]] = None) -> Any:
        feature, attribute = _METHODS[method]
        return getattr(self.client._annotate([(self, [Feature(feature, limit)])], context)[0], attribute)

    def detect_crop_hints(self, aspect_ratios: Any = None, limit: int = 10) -> Any:
        return self._detect("detect_crop_hints", limit, {"cropHintsParams": {"aspectRatios": aspect_ratios}})

    def detect_full_text(self, language_hints: Any = None, limit: int = 10) -> Any:
        return self._detect("detect_full_text", limit, {"languageHints": language_hints})


for _method in set(_METHODS) - set(vars(Image)):
    setattr(Image, _method, functools.partialmethod(Image._detect, _method))


class Batch:
    def __init__(self, client: Any) -> None:
        self._client = client
        self.images: List[Tuple[Image, List[Feature]]] = []

    def add_image(self, image: Image, features: List[Feature]) -> None:
        self.images.append((image, features))

    def detect(self) -> Any:
        images, self.images = self.images, []
        return self._client._annotate(images)


@functools.lru_cache(maxsize=None)
def names(asker: Asker) -> Dict[str, Any]:
    class Client(records.Client):
        def image(self, content: Any = None, filename: Any = None, source_uri: Any = None) -> Image:
            return Image(self, content, filename, source_uri)

        def batch(self) -> Batch:
            return Batch(self)

        def _annotate(self, images: List[Tuple[Image, List[Feature]]], context: Any = None) -> List[Record]:
            requests = [
                {
                    "image": image.as_dict(),
                    "features": [{"type": one.feature_type, "maxResults": one.max_results} for one in features],
                    "imageContext": context,
                }
                for image, features in images
            ]
            answer = records.post(asker, "vision", "images:annotate", {"requests": requests})
            return each(_annotations, answer.get("responses"))

    return {kind.__name__: kind for kind in (Client, Image, Feature, FeatureTypes, Likelihood)}


def _annotations(response: Any) -> Record:
    colors = response.get("imagePropertiesAnnotation", {}).get("dominantColors", {}).get("colors")
    safety, web = response.get("safeSearchAnnotation", {}), response.get("webDetection", {})
    return Record(
        labels=each(_entity, response.get("labelAnnotations")),
        landmarks=each(_entity, response.get("landmarkAnnotations")),
        logos=each(_entity, response.get("logoAnnotations")),
        texts=each(_entity, response.get("textAnnotations")),
        faces=each(_face, response.get("faceAnnotations")),
        crop_hints=each(_crop_hint, response.get("cropHintsAnnotation", {}).get("cropHints")),
        full_texts=_full_text(response.get("fullTextAnnotation", {})),
        properties=Record(colors=each(_color, colors)) if colors else None,
        safe_searches=Record(**{key: _likelihood(safety, key) for key in ("adult", "spoof", "medical", "violence")}),
        web=Record(
            web_entities=each(_web_entity, web.get("webEntities")),
            full_matching_images=each(_link, web.get("fullMatchingImages")),
            partial_matching_images=each(_link, web.get("partialMatchingImages")),
            pages_with_matching_images=each(_link, web.get("pagesWithMatchingImages")),
        ),
    )


def _number(part: Any, key: str) -> Any:
    return retyped(float32, part.get(key, 0))


def _likelihood(part: Any, key: str) -> Any:
    return retyped(Likelihood.__getitem__, part.get(key, "UNKNOWN"))


def _bounds(part: Any, key: str = "boundingPoly") -> Record:
    corners = part.get(key, {}).get("vertices")
    return Record(vertices=each(lambda at: Record(x_coordinate=at.get("x", 0), y_coordinate=at.get("y", 0)), corners))


def _entity(entity: Any) -> Record:
    return Record(
        **{key: entity.get(key, "") for key in ("description", "locale", "mid")},
        score=_number(entity, "score"),
        bounds=_bounds(entity),
        locations=each(lambda location: Record(**location["latLng"]), entity.get("locations")),
    )


def _face(face: Any) -> Record:
    emotions = {name: _likelihood(face, name + "Likelihood") for name in _EMOTIONS}
    return Record(
        **emotions,
        emotions=Record(**emotions),
        angles=Record(**{name: _number(face, name + "Angle") for name in ("roll", "pan", "tilt")}),
        bounds=_bounds(face),
        fd_bounds=_bounds(face, "fdBoundingPoly"),
        detection_confidence=_number(face, "detectionConfidence"),
        landmarking_confidence=_number(face, "landmarkingConfidence"),
        headwear=_likelihood(face, "headwearLikelihood"),
        image_properties=Record(
            blurred=_likelihood(face, "blurredLikelihood"), underexposed=_likelihood(face, "underExposedLikelihood")
        ),
        landmarks=Record(**{mark["type"].lower(): _landmark(mark) for mark in face.get("landmarks", ())}),
    )


def _landmark(mark: Any) -> Record:
    position = Record(**{axis + "_coordinate": _number(mark["position"], axis) for axis in "xyz"})
    return Record(landmark_type=LandmarkTypes[mark["type"]], position=position)


def _crop_hint(hint: Any) -> Record:
    confidence, importance = _number(hint, "confidence"), _number(hint, "importanceFraction")
    return Record(bounds=_bounds(hint), confidence=confidence, importance_fraction=importance)


def _color(entry: Any) -> Record:
    color = Record(**{name: _number(entry["color"], name) for name in ("red", "green", "blue", "alpha")})
    return Record(color=color, score=_number(entry, "score"), pixel_fraction=_number(entry, "pixelFraction"))


def _full_text(text: Any) -> Record:
    """Its pages were bare messages."""
    pages = parse_dict(text, family_of("vision").kind("TextAnnotation")(), ignore_unknown_fields=True).pages
    return Record(text=text.get("text", ""), pages=pages)


def _web_entity(entity: Any) -> Record:
    description, identity = entity.get("description", ""), entity.get("entityId", "")
    return Record(entity_id=identity, description=description, score=_number(entity, "score"))


def _link(link: Any) -> Record:
    return Record(url=link["url"], score=_number(link, "score"))
