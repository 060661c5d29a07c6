"""Gives a stubbed argument the methods of the project's own classes, where those lead to a service."""

import inspect
import os
import re
from typing import Any, Dict, List

from ..base.channel import Message
from ..source.project import Project
from . import stub
from .oracle import Oracle


class Collaborators:
    """`classes` has, by a method's name, each class whose method of that name reaches a service."""

    def __init__(self, oracle: Oracle, project: Project, classes: Message) -> None:
        self._oracle = oracle
        self._project = project
        # Exported cases of earlier versions hold one class in place of a list.
        self._classes: Dict[str, List[Message]] = {
            method: found if isinstance(found, list) else [found] for method, found in classes.items()
        }

    def argument(self, name: str) -> Any:
        """For a parameter of which nothing is known."""
        made_up = stub.make(self._oracle, name)
        state = stub.state_of(made_up)
        state.lookup = lambda method: self._method(state, method)
        return made_up

    def required_arguments(self, function: Any) -> Dict[str, Any]:
        return {name: self.argument(name) for name in stub.required_arguments(self._oracle, function)}

    def subclass(self, classes: List[Message], base: type) -> Any:
        return self._class(self._choose(classes, base.__name__))

    def _method(self, state: stub.State, name: str) -> Any:
        """Within a case, an argument stays the instance that it became for its first such method."""
        instances: List[Any] = state.once("instances", list)
        if name not in self._classes:
            return next((getattr(one, name) for one in instances if inspect.ismethod(getattr(one, name, None))), None)
        if not any(hasattr(one, name) for one in instances):
            kind = self._class(self._choose(self._classes[name], state.label))
            if inspect.isabstract(kind):
                return None
            instances.append(kind(**self.required_arguments(kind)))
        return next(getattr(one, name) for one in instances if hasattr(one, name))

    def _choose(self, classes: List[Message], label: str) -> Message:
        """The choice is an input of the case. It counts as a guess, since the program may never pass that class."""
        if len(classes) == 1:
            return classes[0]
        names = [one["class"] for one in classes]
        if len(set(names)) < len(names):
            names = [
                re.sub(r"\W", ".", os.path.splitext(one["module"]["file"])[0]) + "." + one["class"] for one in classes
            ]
        return classes[names.index(self._oracle.value(f"choice({'|'.join(names)})", f"the class of {label}", "user"))]

    def _class(self, described: Message) -> Any:
        found: Any = self._project.import_module(described["module"])
        for part in described["class"].split("."):
            found = getattr(found, part)
        return found
