"""Notes what the project's functions and classes are given while some of its code runs.

An example has a `key` (`file.py::Class.method`, or `file.py::Class` for a construction), and sketches of the arguments
of its `constructor` and of its `call`, by parameter.
"""

import contextlib
import inspect
import sys
import traceback
from types import CodeType, FrameType
from typing import Any, Callable, Dict, Iterator, List, Optional, Set, Tuple

from ..base.channel import Message
from ..base.introspection import file_of, innermost, signature_of
from ..networks.sketches import Construction, Sketcher, state_of
from ..source.project import Project
from ..targets.callees import family_of

_MOST_OF_A_KEY = 2
_CALLED_BY_PYTHON = ("__call__", "__getitem__")


class Recorder:
    def __init__(self, project: Project, on_outer_call: Callable[[str, Any], None] = lambda *_: None) -> None:
        """`on_outer_call` gets the key and the receiver of each call of a layer that no other layer makes."""
        self.examples: List[Message] = []
        self._project = project
        self._on_outer_call = on_outer_call
        self._sketcher = Sketcher()
        self._counts: Dict[Tuple[str, bool], int] = {}
        self._frames: Dict[FrameType, Message] = {}
        self._layer_code: Set[CodeType] = set()

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        earlier = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(earlier)

    def note_failure(self, error: BaseException) -> None:
        """Marks the examples that this exception came up through with the project's line that it came from."""
        stack = list(traceback.walk_tb(error.__traceback__))
        own = [(self._project.name_of(frame.f_code.co_filename), line) for frame, line in stack]
        places = [{"file": file, "line": line} for file, line in own if file]
        for frame, _ in stack:
            if frame in self._frames:
                self._frames[frame]["failed_at"] = places[-1]

    def _on_call(self, frame: FrameType, *_: Any) -> Any:
        code = frame.f_code
        if code.co_name == "__init__" and code.co_argcount:
            return self._on_construction(frame)
        is_public = code.co_name[0] not in "_<" or code.co_name in _CALLED_BY_PYTHON
        file = is_public and self._project.name_of(code.co_filename)
        if file:
            self._on_project_call(frame, file)
        return None

    def _on_construction(self, frame: FrameType) -> Any:
        code = frame.f_code
        made = frame.f_locals.get(code.co_varnames[0])
        kind, maker = type(made), frame.f_back and frame.f_back.f_code.co_filename
        is_wanted = family_of(kind) or self._project.defines(kind) or self._is_projects(maker or "")
        if not is_wanted or id(made) in self._sketcher.constructions:
            return None
        owners = [base for base in kind.__mro__ if _code_of(vars(base).get("__init__")) is code]
        if not owners:
            return None
        parameters = list(signature_of(innermost(vars(owners[0])["__init__"])).parameters.values())[1:]
        given = {one.name: frame.f_locals.get(one.name) for one in parameters}
        at_default = [one.name for one in parameters if given[one.name] is one.default]
        known = Construction(made, parameters, self._sketches(given), at_default, {})
        self._sketcher.constructions[id(made)] = known
        if self._project.defines(kind):
            is_inner = self._is_within_layer(frame)
            arguments = {name: one for name, one in known.arguments.items() if name not in at_default}
            if self._has_room(self._key_of(kind), is_inner):
                self.examples.append({"key": self._key_of(kind), "constructor": arguments, "is_inner": is_inner})
            self._layer_code.update([code] if family_of(kind) else [])

        def on_event(_: FrameType, event: str, __: Any) -> Any:
            if event == "return":
                known.state.update(state_of(made))
            return on_event

        return on_event

    def _on_project_call(self, frame: FrameType, file: str) -> None:
        code = frame.f_code
        receiver = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
        is_method = _code_of(inspect.getattr_static(type(receiver), code.co_name, None)) is code
        name = code.co_name if is_method else getattr(code, "co_qualname", code.co_name)
        if (is_method and not self._project.defines(type(receiver))) or "<" in name:
            return
        key = f"{self._key_of(type(receiver))}.{name}" if is_method else f"{file}::{name}"
        is_inner = self._is_within_layer(frame)
        if self._has_room(key, is_inner):
            given = inspect.getargvalues(frame)
            names = [*given.args[is_method:], *filter(None, (given.varargs, given.keywords))]
            example = self._frames[frame] = {
                "key": key,
                "constructor": self._sketcher.arguments_of(receiver) if is_method else {},
                "call": self._sketches({one: given.locals.get(one) for one in names}),
                "is_inner": is_inner,
                "trains": is_method and state_of(receiver).get("training") is True,
            }
            self.examples.append(example)
        if is_method and family_of(type(receiver)):
            self._layer_code.add(code)
            if not is_inner:
                self._on_outer_call(key, receiver)

    def _sketches(self, values: Dict[str, Any]) -> Message:
        return {name: self._sketcher.sketch(value) for name, value in values.items()}

    def _is_projects(self, path: str) -> bool:
        return path.startswith(self._project.mirror + "/") and "/site-packages/" not in path  # a snippet's too

    def _key_of(self, kind: type) -> str:
        return f"{self._project.name_of(file_of(kind))}::{kind.__qualname__}"

    def _has_room(self, key: str, is_inner: bool) -> bool:
        self._counts[key, is_inner] = self._counts.get((key, is_inner), 0) + 1
        return self._counts[key, is_inner] <= _MOST_OF_A_KEY

    def _is_within_layer(self, frame: FrameType) -> bool:
        return any(outer.f_code in self._layer_code for outer, _ in traceback.walk_stack(frame.f_back))


def _code_of(function: Any) -> Optional[CodeType]:
    is_function = inspect.isfunction(function) or hasattr(type(function), "__get__")
    return getattr(innermost(function), "__code__", None) if is_function else None
