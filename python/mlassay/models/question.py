"""What a stand-in is asked, and what every stand-in offers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from .errors import BadInput
from .vocabulary import Vocabulary

Json = dict[str, Any]

DEFAULT_MAX_RESULTS = 10
DEFAULT_MEGAPIXELS = 50


@dataclass(frozen=True)
class Question:
    """The labels that the program compares with are left out on purpose: no answer may lean toward them."""

    call: str
    file: str | None
    given_text: str | None
    settings: Json
    vocabulary: Vocabulary | None
    megapixels: float = DEFAULT_MEGAPIXELS  # the most that a picture may have

    @property
    def content(self) -> bytes:
        if self.file is None:
            raise BadInput(f'{self.call} needs a "file"')
        try:
            return Path(self.file).read_bytes()
        except OSError as error:
            raise BadInput(f"{self.file} can't be read: {error.strerror}") from error

    @property
    def text(self) -> str:
        if self.given_text is not None:
            # A lone surrogate can travel in JSON, but no tokenizer takes one.
            return self.given_text.encode("utf-8", "replace").decode("utf-8")
        if self.file is None:
            raise BadInput(f'{self.call} needs a "text" or a "file"')
        return self.content.decode("utf-8-sig", "replace")

    @property
    def limit(self) -> int:
        asked = int(self.settings.get("maxResults") or 0)
        return asked if asked > 0 else DEFAULT_MAX_RESULTS


class StandIn(Protocol):
    name: str

    def answer(self, question: Question) -> Json:
        """The service's REST JSON."""

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        """Whether some input could get this label, in any letter case."""


def present(**fields: Any) -> Json:
    """The service leaves empty lists out of its JSON."""
    return {name: value for name, value in fields.items() if value != []}


def refusal(message: str) -> Json:
    """INVALID_ARGUMENT, which is an answer."""
    return {"error": {"code": 3, "message": message}}
