"""Follows the fields of a service's answer, which stays in the client's own types."""

import functools
from typing import Any, Dict, List

from ..base.channel import Message
from .recognition import Recogniser
from .tracker import NOWHERE, Tracker


def record(tracker: Tracker, message: Any, origins: List[Message]) -> None:
    """Notes which input each field of a protocol buffer came from."""
    for origin in origins if tracker.active else []:
        owner, field = message, None
        for step in origin["pointer"].split("/")[1:]:
            if step.isdigit() or field is not None:
                owner = getattr(owner, field.name) if field is not None else owner
                field = None
            if step.isdigit():
                owner = owner[int(step)] if int(step) < len(owner) else None
            else:
                fields = getattr(getattr(owner, "DESCRIPTOR", None), "fields", ())
                field = next((one for one in fields if step in (one.json_name, one.name)), None)
            if owner is None or (field is None and not step.isdigit()):
                break
        else:
            if field is not None:
                known: Dict[str, Message] = tracker.fields.setdefault(id(owner), (owner, {}))[1]
                known[field.name] = origin


def follow(tracker: Tracker, subject: Any, name: str, value: Any) -> Any:
    """`value` is the subject's attribute `name`."""
    raw = getattr(subject, "__dict__", {}).get("_pb", subject) if hasattr(type(subject), "pb") else subject
    fields = tracker.fields.get(id(raw))
    origin = fields and (fields[1].get(name) or fields[1].get(name + "_") or fields[1].get(name.rstrip("_")))
    return _tracked(tracker, origin, value) if origin else value


def expect(tracker: Tracker, answer: Any, origins: List[Message], text: str) -> None:
    """For an answer that a client is about to parse from `text`."""
    if tracker.active:
        tracker.recogniser = tracker.recogniser or Recogniser(functools.partial(_tracked, tracker))
        tracker.recogniser.expect(answer, origins, text)


def follow_json(tracker: Tracker, answer: Any, origins: List[Message]) -> Any:
    """Puts tracked values into an answer that the program gets as dictionaries and lists."""
    top = [answer]
    for origin in origins if tracker.active else []:
        owner: Any = top
        key: Any = 0
        for step in origin["pointer"].split("/")[1:]:
            owner = owner[key]
            key = int(step) if isinstance(owner, list) else step.replace("~1", "/").replace("~0", "~")
        if isinstance(owner, list) or key in owner:  # an empty list is left out
            owner[key] = _tracked(tracker, origin, owner[key])
    return top[0]


def _tracked(tracker: Tracker, origin: Message, value: Any) -> Any:
    variable = "/".join(map(str, origin["path"]))
    tracker.site = NOWHERE  # so that nothing made here counts as exact
    if "embedded" in origin:  # a candidate for the drawn text is tried as if it were the whole
        return tracker.apply("embedded", lambda text, _: text, [tracker.input(variable, value), None])
    if "word" not in origin:
        return tracker.input(variable, value)
    position = origin["word"]
    text = tracker.input(variable, " ".join(["a"] * position + [value]))
    return tracker.apply("word", lambda whole, at: whole.split()[at], [text, position])
