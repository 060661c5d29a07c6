"""Answers the HTTP requests for which the catalogue has a route. The client builds them, and parses the response."""

import base64
import binascii
import email
import json
import re
from fnmatch import fnmatchcase
from typing import Any, Dict, List, NamedTuple, Optional, cast
from urllib.parse import parse_qs, unquote, urlsplit

from ..base.channel import Message
from ..cases.asker import Asker, Refusal
from ..tracking import answers, patterns
from .digests import digest
from .responses import Response, response_of

_LONGEST_TEXT = 20_000  # past this, a word in a request is a picture or a sound


class Request(NamedTuple):
    verb: str
    url: str
    headers: Dict[str, str]  # by their names in lower case
    body: bytes


def route_of(request: Request, routes: List[Message]) -> Optional[Message]:
    """The first whose verb, address, header and body all fit. A route may leave any of them open."""
    content = _json_in(request.body)
    for route in routes:
        has_verb = route.get("verb", request.verb) == request.verb
        if has_verb and _has_address(request, route) and _has_body(content, route):
            return route
    return None


def parsed(response: Response, object_hook: Any = None) -> Any:
    """Its JSON, or the list of a stream's events."""
    text = response.body.decode("utf-8")
    if response.content_type != "text/event-stream":
        return json.loads(text, object_hook=object_hook)
    return [json.loads(event, object_hook=object_hook) for event in re.findall(r"^data: ({.*)", text, re.MULTILINE)]


def _json_in(body: bytes) -> Any:
    try:
        return json.loads(body.decode("utf-8"), parse_constant=lambda _: None)
    except ValueError:
        return None


def _form_in(body: bytes, content_type: str) -> Message:
    """With a digest for each file, and a list for each name that ends in `[]`."""
    form: Message = {}
    whole = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    for part in list(whole.walk())[1:]:
        name, content = (
            str(part.get_param("name", header="content-disposition")),
            cast(bytes, part.get_payload(decode=True)),
        )
        text = digest(content) if part.get_filename() is not None else content.decode("utf-8", "replace")
        form[name] = (
            [*form.get(name, ()), text] if name.endswith("[]") else {"true": True, "false": False}.get(text, text)
        )
    return form


def ask(asker: Asker, route: Message, url: str, headers: Dict[str, str], body: bytes) -> Response:
    given = (
        _form_in(body, headers["content-type"]) if "multipart" in headers.get("content-type", "") else _json_in(body)
    )
    request = given if isinstance(given, dict) else {}
    address, _, query = url.partition("?")
    if given is not request:
        request[route.get("raw_body", "body")] = digest(body) if given is None else given
    if request.get("stream") or ("streams_at" in route and fnmatchcase(address, route["streams_at"])):
        request["stream"] = True  # the client takes any true value for that, a made-up one too
    for pointer in route.get("media", ()):
        _put_digest(request, pointer)
    request = _prepared(request)
    request["http"] = {"url": address, "query": {key: ",".join(v).split(",") for key, v in parse_qs(query).items()}}
    method = route["method"]
    if "call" not in route and "header" in route:
        method += f" ({headers[route['header'][0]]})"
    try:
        reply = asker.service(method, request, asker.site())
    except Refusal as refusal:
        return Response(400, "application/json", json.dumps({"error": {"message": refusal.message}}).encode())
    framing = "" if request["http"]["query"].get("alt") == ["sse"] else route.get("framing", "")
    response = response_of(reply["answer"], framing, request.get("encoding_format") == "base64")
    # An embedding is made from one number, which the program never sees.
    asker.tracker.lose(one for one in reply["origins"] if one["pointer"].endswith("/closeness"))
    answers.expect(asker.tracker, reply["answer"], reply["origins"], response.body.decode("utf-8", "replace"))
    return response


def _has_address(request: Request, route: Message) -> bool:
    """A header counts as part of it, since AWS names the call in one."""
    if "header" in route:
        names, pattern = route["header"]
        given = (request.headers[name] for name in names.lower().split("|") if name in request.headers)
        if not any(fnmatchcase(value, pattern) for value in given):
            return False
    if "path" not in route:
        return "header" in route
    parts = urlsplit(unquote(request.url.partition("?")[0]))
    if route["path"].startswith("/") and route.get("host") and parts.hostname != route["host"].partition(":")[0]:
        return False
    return fnmatchcase(re.sub("/+", "/", parts.path), route["path"])


def _has_body(content: Any, route: Message) -> bool:
    members = content if isinstance(content, dict) else {}
    return all(members.get(key) == value for key, value in route.get("body", {}).items()) and all(
        any(_has_member(content, pointer) for pointer in pointers.split("|")) for pointers in route.get("body_has", ())
    )


def _has_member(content: Any, pointer: str) -> bool:
    for name in pointer.split("/")[1:]:
        if not isinstance(content, dict) or name not in content:
            return False
        content = content[name]
    return True


def _put_digest(request: Message, pointer: str) -> None:
    *steps, name = pointer.split("/")[1:]
    owner: Any = request
    for step in steps:
        owner = owner.get(step) if isinstance(owner, dict) else None
    if isinstance(owner, dict) and isinstance(owner.get(name), str):
        try:
            owner[name] = digest(base64.b64decode(owner[name]))
        except (binascii.Error, ValueError):
            owner[name] = digest(owner[name].encode("utf-8", "replace"))


def _prepared(value: Any) -> Any:
    """Without inline media, and with an example beside each pattern of a schema, since the engine reads none."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT and " " not in value:
        return digest(value.encode("utf-8", "replace"))
    if isinstance(value, list):
        return [_prepared(item) for item in value]
    if not isinstance(value, dict):
        return value
    prepared = {key: _prepared(item) for key, item in value.items()}
    if isinstance(value.get("pattern"), str):
        prepared["patternExample"] = next(iter(patterns.examples(value["pattern"])), None)
    return prepared
