"""Follows NaN and infinity from one operation to the next, back to the project's line that first made them."""

import sys
import traceback
from typing import Any, Dict, Iterable, List, Optional, Tuple

from ..base.channel import Message
from ..source.project import Project
from .leaves import fault_of

# Of a value that the code wrote down itself, such as a mask's minus infinity.
_MEANT: Message = {}

Inherited = List[Tuple[str, Message]]


class Origins:
    def __init__(self, project: Project) -> None:
        self.last: Optional[Message] = None
        self.of_gradient: Optional[Message] = None
        self._project = project
        self._known: Dict[int, Tuple[Any, Message]] = {}  # a tensor is kept alive, so that its id stays its own

    def here(self, frames: Optional[Iterable[Tuple[Any, int]]] = None) -> Optional[Message]:
        """The deepest place in the project among the frames, which are by default those that are running."""
        for frame, line in traceback.walk_stack(sys._getframe(1)) if frames is None else frames:
            file = self._project.name_of(frame.f_code.co_filename)
            if file:
                return {"file": file, "line": line, "function": frame.f_code.co_name}
        return None

    def path_of(self, place: Message) -> str:
        return self._project.path_of(place["file"])

    def before(self, inputs: Iterable[Any]) -> Inherited:
        """Call it before the operation, which may overwrite its inputs."""
        faults = ((fault_of(leaf), leaf) for leaf in inputs)
        return [(fault, self._known.get(id(leaf), (leaf, _MEANT))[1]) for fault, leaf in faults if fault]

    def after(self, inherited: Inherited, outputs: Iterable[Any]) -> None:
        for leaf in outputs:
            fault = fault_of(leaf)
            if not fault:
                continue
            origin = next((origin for _, origin in inherited if origin is not _MEANT), None)
            if origin is None:
                is_new = not inherited or (fault == "NaN" and all(kind != "NaN" for kind, _ in inherited))
                origin = (self.here() if is_new else None) or _MEANT
            self._known[id(leaf)] = leaf, origin
            self.last = origin or self.last

    def of(self, leaf: Any) -> Optional[Message]:
        """A number or an array that was taken out of a tensor has the last origin that was seen."""
        return (self._known[id(leaf)][1] or None) if id(leaf) in self._known else self.last
