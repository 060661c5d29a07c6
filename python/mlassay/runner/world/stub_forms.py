"""The real values that are tried in the place of the stubs among a library's arguments."""

import itertools
from typing import Any, Callable, Dict, Iterator, List, Tuple

from . import media, request_parts
from .failed_call import Arguments, changed
from .stub import State, is_stub, state_of

Form = Callable[[State], Any]

HTTP_PACKAGES = {"requests", "httpx", "urllib3", "httplib2"}
_MEDIA_KEYS = {"content", "audio_content", "data", "frame_data", "initial_bytes"}
_MOST_ITEMS = 200
_MOST_COMBINED = 3


def stubs_in(value: Any, key: str, depth: int = 8) -> Iterator[Tuple[int, Tuple[str, Any]]]:
    """Each stub as (its id, (the keyword or key that it stands under, the stub))."""
    if is_stub(value):
        yield id(value), (key, value)
    elif type(value) in (list, tuple, dict) and depth > 0:
        pairs = (
            value.items()
            if type(value) is dict
            else zip(itertools.repeat(key + "[]" if key == "messages" else key), value)
        )
        for inner_key, item in itertools.islice(pairs, _MOST_ITEMS):
            if is_stub(item) or type(item) in (list, tuple, dict):
                yield from stubs_in(item, inner_key if type(inner_key) is str else "", depth - 1)


def _replaced(arguments: Arguments, forms: Dict[int, Form]) -> Any:
    return changed(arguments, lambda one: forms.get(id(one), State.any_text)(state_of(one)) if is_stub(one) else one)


def _forms_for(key: str, package: str, name: str, is_for_service: bool) -> List[Form]:
    """The real values that a stub may stand for there, the likeliest first."""
    text: Form = (
        State.text if package in ("builtins", "re") or (is_for_service and key == "content") else State.any_text
    )
    forms: List[Form] = [text, State.content, lambda _: 1, lambda _: None]
    if (key in _MEDIA_KEYS and media.is_wanted() and name != "Document") or name in ("write", "writeframes", "BytesIO"):
        forms.insert(0, forms.pop(1))
    if is_for_service and key == "stream":  # the program goes on to ask the same stub
        forms.insert(0, State.flag)
    if name.endswith("File") or "filename" in key:
        forms.insert(0, State.path)
    if is_for_service and key in ("image", "audio"):
        forms.insert(0, lambda state: {"content": state.content()})
    if is_for_service and key == "document":
        forms.insert(0, lambda state: {"content": state.text(), "type_": "PLAIN_TEXT"})
    if is_for_service and key in ("messages", "messages[]"):
        forms.insert(0, request_parts.message if key.endswith("[]") else lambda state: [request_parts.message(state)])
    return forms[::-1] if key in ("credentials", "client_options", "http") else forms


def attempts_with(
    arguments: Arguments, found: List[Tuple[str, Any]], package: str, name: str, is_for_service: bool
) -> Iterator[Arguments]:
    # Most of Python takes a stub as it is. Django would take it for a query, and ask it thousands of questions.
    if not is_for_service and package not in HTTP_PACKAGES | {"django"}:
        yield arguments
    options = [_forms_for(key, package, name, is_for_service) for key, _ in found]
    for forms in itertools.product(*options) if len(found) <= _MOST_COMBINED else zip(*options):
        yield _replaced(arguments, {id(one): form for (_, one), form in zip(found, forms)})
