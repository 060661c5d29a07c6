"""Vision's object_localization."""

from dataclasses import replace

from .common_labels import UNSAID, things
from .detectors import detector
from .hub import Hub
from .pictures import corners, read_picture
from .question import Json, Question, present
from .vocabulary import Vocabulary, mid_of, spelling


class Objects:
    def __init__(self, hub: Hub) -> None:
        self._detector, self.name = hub.load("OBJECTS", detector)

    def _names(self, vocabulary: Vocabulary | None) -> list[str]:
        # Open Images boxes parts of the body, such as "Human arm", and Google doesn't.
        names = [name for name in (vocabulary.names if vocabulary else things()) if not name.startswith("Human ")]
        return [name for name in names if self._detector.can_find(name)]

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        return label.casefold() in (name.casefold() for name in self._names(vocabulary) if name not in UNSAID)

    def answer(self, question: Question) -> Json:
        picture = read_picture(question)
        names = self._names(question.vocabulary)
        found = self._detector.detect(picture, names) if names else []
        found = [replace(one, name="Person") if one.name in UNSAID else one for one in found]
        found = [one for one in found if spelling(one.name, question.vocabulary)]
        annotations = [
            {
                "mid": mid_of(one.name, question.vocabulary),
                "name": spelling(one.name, question.vocabulary),
                "score": round(one.score, 6),
                "boundingPoly": {"normalizedVertices": corners([round(edge, 6) for edge in one.box])},
            }
            for one in found[: question.limit]
        ]
        return present(localizedObjectAnnotations=annotations)
