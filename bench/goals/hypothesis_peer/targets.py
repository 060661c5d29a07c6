"""Imports a program, and collects what its annotations and jaxtyping's hints say of each function."""

import importlib
import inspect
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any
from unittest import mock

from mlassay import an

SHAPE_HINT = re.compile(r"""Float\[[\w.]+, ['"](.*)['"]\]""")


@dataclass
class Target:
    function: Any
    owner: Any = None  # its class
    constructor: "Target | None" = None
    constraints: dict[str, Any] = field(default_factory=dict)
    dims: dict[str, Any] = field(default_factory=dict)
    requires: list[Any] = field(default_factory=list)
    ensures: list[Any] = field(default_factory=list)
    refusals: tuple[type[BaseException], ...] = ()

    def holds(self, line: int) -> bool:
        lines, first = inspect.getsourcelines(self.function)
        return first <= line < first + len(lines)


def targets_of(module_name: str) -> list[Target]:
    said: defaultdict[Any, list[Any]] = defaultdict(list)

    def record(annotation: Any, subject: Any) -> Any:
        said[subject].append(annotation)
        return subject

    with mock.patch.object(an.Annotation, "__call__", record):
        module = importlib.import_module(module_name)
    targets = []
    for member in vars(module).values():
        if getattr(member, "__module__", None) != module_name:
            continue
        if inspect.isfunction(member):
            targets.append(_target(member, said))
        elif inspect.isclass(member):
            for name, method in inspect.getmembers(member, inspect.isfunction):
                if name != "__init__" and method in said:
                    targets.append(_target(method, said))
                    targets[-1].owner, targets[-1].constructor = member, _target(member.__init__, said)
    return [target for target in targets if target.constraints]


def _target(function: Any, said: dict[Any, list[Any]]) -> Target:
    target = Target(function)
    for name, hint in function.__annotations__.items():
        if not (shape := SHAPE_HINT.fullmatch(str(hint))):
            continue
        if name == "return":
            target.ensures.append(f"result.shape == ({', '.join(shape[1].split())},)")
        else:
            target.constraints[name] = an.tensors(shape[1])
    for annotation in said.get(function, []):
        match annotation.kind, annotation.fields:
            case "args", {"constraints": constraints}:
                target.constraints |= constraints
            case "dims", {"constraints": constraints}:
                target.dims |= constraints
            case "require", {"predicate": predicate}:
                target.requires.append(predicate)
            case "ensure", {"predicate": predicate}:
                target.ensures.append(predicate)
            case "raises", {"exceptions": exceptions}:
                target.refusals += exceptions
            case _:
                raise NotImplementedError(f"no test is derived for an.{annotation.kind}")
    return target
