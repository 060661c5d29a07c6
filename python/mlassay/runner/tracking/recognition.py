"""Follows an answer that a client package has parsed into objects of its own.

The client gets plain values, since it would copy tracked ones or test them. A value is recognised again when the
program reads it from a library's object, by its field's name together with its value.
"""

import collections
import json
import re
import sys
from typing import Any, Callable, Deque, Dict, List, Set, Tuple

from ..base.channel import Message

_DEEPEST = 12
_EXPORTS = ("json", "model_dump", "to_dict", "as_dict", "dict")
_ALIASES = {"outputtext": "text", "list": "values"}
_JSON_IN_TEXT = re.compile(r"[\[{].*[\]}]", re.DOTALL)


class Recogniser:
    """`follow` makes a tracked value, given its origin."""

    def __init__(self, follow: Callable[[Message, Any], Any]) -> None:
        self.answers = 0
        self._follow = follow
        self._origins: Dict[Any, Deque[Message]] = {}
        self._texts: Set[str] = set()
        self._known: Dict[Tuple[int, str], Tuple[Any, Message]] = {}  # each keeps its owner alive, and so its id
        self._parts: Dict[int, Any] = {}

    def expect(self, answer: Any, origins: List[Message], text: str) -> None:
        """`text` is the response's body. A later answer's values take the place of equal ones."""
        self.answers += 1
        self._texts.add(text)
        found: Dict[Any, Deque[Message]] = collections.defaultdict(collections.deque)
        for origin in origins:
            name, value = self._at(answer, origin["pointer"])
            found[_key(name, value)].append(origin)
        self._origins.update(found)

    def _at(self, value: Any, pointer: str) -> Tuple[str, Any]:
        name = ""
        for step in pointer.split("/")[1:]:
            if isinstance(value, str):
                inner = _JSON_IN_TEXT.search(value)
                self._texts.add(inner.group() if inner else value)
                value = json.loads(inner.group() if inner else value)
            if isinstance(value, list):
                value = value[int(step)]
            else:
                name = step.replace("~1", "/").replace("~0", "~")
                value = value[name]
        return name, value

    def attribute(self, subject: Any, name: str, value: Any) -> Any:
        if callable(value) or not (id(subject) in self._parts or _is_of_library(type(subject))):
            return value
        return self._recognised(subject, name, value, 0)

    def holds_answer(self, function: Any, arguments: Any, answers_before: int) -> bool:
        """Of what a library's function gave: it may have asked for an answer, or parsed or exported one."""
        source = arguments[0] if arguments else None
        text = source.decode("utf-8", "replace") if isinstance(source, bytes) and source[:1] in b"[{" else source
        return (
            self.answers > answers_before
            or getattr(function, "__name__", "") in _EXPORTS
            or (isinstance(text, str) and text.strip() in self._texts)
            or (function is json.load and type(source).__name__ == "HTTPResponse")
        )

    def result(self, function: Any, arguments: Any, answers_before: int, value: Any) -> Any:
        is_answer = self.holds_answer(function, arguments, answers_before) and not isinstance(value, str)
        return self._recognised(value, "", value, 0) if is_answer else value

    def _recognised(self, owner: Any, name: str, value: Any, depth: int) -> Any:
        """Containers change in place."""
        if isinstance(value, (dict, list)) and depth < _DEEPEST and id(value) not in self._parts:
            self._parts[id(value)] = value
            for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
                is_item = isinstance(value, list)
                followed = self._recognised([] if is_item else value, name if is_item else str(key), item, depth + 1)
                if followed is not item:
                    value[key] = followed
        elif hasattr(type(value), "model_validate"):  # the program's own class, which the client filled
            self._parts[id(value)] = value
        if type(value) not in (str, int, float, list):
            return value
        origins = self._origins.get(_key(name, value))
        if not origins:
            return value
        if (id(owner), name) not in self._known or self._known[id(owner), name][1] not in origins:
            self._known[id(owner), name] = (owner, origins[0])
            origins.rotate(-1)  # equal values are mostly read in their order
        return self._follow(self._known[id(owner), name][1], value)


def _key(name: str, value: Any) -> Any:
    field = name.replace("_", "").lower()
    content = ("items", len(value)) if isinstance(value, list) else None if isinstance(value, dict) else value
    return _ALIASES.get(field, field), isinstance(value, bool), content


def _is_of_library(kind: type) -> bool:
    module = str(kind.__module__)
    return "-packages/" in (getattr(sys.modules.get(module), "__file__", None) or "") or ".clients." in module
