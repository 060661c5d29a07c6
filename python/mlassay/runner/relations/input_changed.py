"""A call leaves its caller's tensors and arrays as they were, unless it says otherwise."""

import contextlib
import inspect
import re
import sys
from typing import Any, Dict, List, Optional

from ..base.channel import Message
from ..networks.leaves import framework_of
from ..networks.torch_watch import Operation, is_available, watching
from .marks import with_marks
from .specimen import Changes, Input, Specimen, Undecided, attempt
from .tensors import each_tensor, values_of
from .violation import compared, violation

_SAYS_SO = re.compile(r"(?i)in[-_ ]?place|modif(y|ie)|mutat|overwrit")
# An argument that is there to be written to.
_WRITTEN = re.compile(r"(?i)^(out|dst|dest)\b|cache|buffer|state|memory|bank|queue|running")


def applies(specimen: Specimen) -> bool:
    name = specimen.callee.name
    # A private helper's callers know it, and are tested themselves. A last underscore is PyTorch's word for in-place.
    is_public = name.startswith("__") or not (name.startswith("_") or name.endswith("_"))
    if specimen.family == "torch" and not is_available():
        return False  # nothing would show that a layer within it says `inplace`
    return is_public and specimen.family != "sklearn" and any(map(_can_change, specimen.inputs))


def _can_change(one: Input) -> bool:
    return framework_of(one.tensor) in ("torch", "numpy") and not _WRITTEN.search(one.name)


def check(specimen: Specimen) -> Optional[Message]:
    found = _check_on(specimen, {})
    marked = {} if found else with_marks(specimen)
    with contextlib.suppress(Undecided):  # the code may refuse them
        return _check_on(specimen, marked) if marked else found
    return None


def _check_on(specimen: Specimen, changes: Changes) -> Optional[Message]:
    watch = _Watch(specimen, changes)
    result = specimen.call(watch.arguments)
    changed = watch.changed()
    if changed is None or result is None:  # without a result, its effect is all that it is for
        return None
    after = values_of(watch.tensors[changed.name])
    traced = _Watch(specimen, changes)
    traced.run()
    if traced.is_declared or _says_so(specimen):
        return None
    message = f"this line changes `{changed.name}`, which belongs to the caller"
    found = violation(traced.place or specimen.definition(), message)
    if after.shape != changed.values.shape:
        return {**found, "runs": [["shape before", str(changed.values.shape)], ["shape after", str(after.shape)]]}
    return {**found, **compared((f"`{changed.name}` before", f"`{changed.name}` after"), [changed.values, after])}


def _says_so(specimen: Specimen) -> bool:
    settings = specimen.all_settings()
    flags = [value for name, value in settings.items() if _SAYS_SO.search(name) and isinstance(value, bool)]
    texts = [specimen.name, specimen.callee.name, inspect.getdoc(specimen.callee.function) or ""]
    return any(flags) if flags else any(map(_SAYS_SO.search, [*texts, getattr(specimen.owner, "__doc__", None) or ""]))


class _Watch:
    """New arguments for one call, and the line after which one of them first differs."""

    def __init__(self, specimen: Specimen, changes: Changes) -> None:
        self.place: Optional[Message] = None
        self.is_declared = False  # by a layer or an operation that was told `inplace=True`
        self.arguments = specimen.given(changes)
        self._inputs = [one._replace(values=changes.get(one.name, one.values)) for one in specimen.inputs]
        self.tensors: Dict[str, Any] = {}
        each_tensor(self.tensors.__setitem__, self.arguments)
        self._specimen = specimen
        self._lines: List[Any] = []

    def changed(self) -> Optional[Input]:
        for one in filter(_can_change, self._inputs):
            now = attempt(lambda name=one.name: values_of(self.tensors[name]))  # type: ignore[misc]
            if now.shape != one.values.shape or ((now != one.values) & (now == now)).any():
                return one
        return None

    def run(self) -> None:
        earlier = sys.gettrace()
        sys.settrace(self._on_event)
        try:
            with watching(self._perform):
                self._specimen.call(self.arguments)
        finally:
            sys.settrace(earlier)

    def _perform(self, operation: Operation) -> Any:
        result = operation.run()
        if self.place is None and operation.keywords.get("inplace") and self.changed():
            self.is_declared = True
        return result

    def _on_event(self, frame: Any, event: str, _: Any) -> Any:
        if self.place is not None or not self._specimen.project.name_of(frame.f_code.co_filename):
            return None
        if self._lines and self.changed():
            self.place = self._specimen.here(self._lines[-1:])
            self.is_declared |= getattr(self._lines[-1][0].f_locals.get("self"), "inplace", None) is True
        elif event == "line":
            self._lines[-1:] = [(frame, frame.f_lineno)]
        elif event == "return" and frame.f_back:
            self._lines[-1:] = [(one, one.f_lineno) for one in self._specimen.own_frames() if one is not frame][:1]
        return self._on_event
