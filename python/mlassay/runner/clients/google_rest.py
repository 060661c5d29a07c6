"""Google's REST endpoints: what they accept, and how they print an answer."""

import base64
import importlib
import json
import re
import sys
from typing import Any, Dict, Optional, Tuple

from ..base.channel import Message
from ..cases.asker import Asker, Refusal
from ..tracking import answers
from ..tracking.tracker import plain
from .digests import digest
from .google_versions import ask
from .supplied.schema import Field, Schema, schema_of

_ADDRESS = re.compile(
    r"https?://(?:\w+-)?(vision|language|speech)\.googleapis\.com(?::443)?/+(v1(?:p\d)?(?:beta\d)?|v2)/"
    r"(?:projects/[^/]+/(?:locations/[^/]+/)?)?([^?#]*)"
)
_DOCUMENT = re.compile(
    r"https://(?:(vision|language|speech)\.googleapis\.com/\$discovery/rest\?version=(\w+)"
    r"|www\.googleapis\.com/discovery/v1/apis/(vision|language|speech)/(\w+)/rest)"
)
SERVICES = {"vision": "ImageAnnotator", "language": "LanguageService", "speech": "Speech"}
METHODS = {
    "vision": {"images:annotate": "BatchAnnotateImages"},
    "language": {
        "documents:analyzeSentiment": "AnalyzeSentiment",
        "documents:analyzeEntities": "AnalyzeEntities",
        "documents:analyzeEntitySentiment": "AnalyzeEntitySentiment",
        "documents:analyzeSyntax": "AnalyzeSyntax",
        "documents:classifyText": "ClassifyText",
        "documents:annotateText": "AnnotateText",
    },
    "speech": {
        "speech:recognize": "Recognize",
        "speech:longrunningrecognize": "LongRunningRecognize",
        "speech:syncrecognize": "Recognize",  # these two are version 1's first beta
        "speech:asyncrecognize": "LongRunningRecognize",
    },
}
_RENAMED = {"sampleRate": "sampleRateHertz", "speechContext": "speechContexts"}  # since that beta
_SCALARS: Dict[str, Any] = {"int": int, "long": int, "float": float, "double": float, "str": str}
_INVALID_ARGUMENT = 3
_operations: Dict[str, Any] = {}


def _document_at(url: str) -> Optional[str]:
    """The discovery client has a copy of each document that it may be told to fetch."""
    found = _DOCUMENT.match(url) if "googleapiclient.discovery" in sys.modules else None
    read = found and getattr(importlib.import_module("googleapiclient.discovery_cache"), "get_static_doc", None)
    return read(*filter(None, found.groups())) if found and read else None


def answer(asker: Asker, verb: str, url: str, body: Any) -> Optional[Tuple[int, Any]]:
    """The HTTP status and the JSON, with tracked values. None for a request that is to none of the endpoints."""
    document = _document_at(plain(url)) if verb == "GET" else None
    if document:
        return 200, json.loads(document)
    address = _ADDRESS.match(plain(url))
    if address is None or address.group(1, 2) in (("vision", "v2"), ("speech", "v2")):
        return None
    service, version, path = address.groups()
    if verb == "GET" and service == "speech" and path.startswith("operations/"):
        operation = _operations.get(path.partition("/")[2])
        return (200, operation) if operation else _error(404, "NOT_FOUND", "Requested entity was not found.")
    name = METHODS[service].get(path)
    if name is None or verb != "POST":
        return None
    schema = schema_of(service, version)
    if name + "Request" not in schema.messages:
        return _error(404, "NOT_FOUND", "Method not found.")
    try:
        request = _read(schema, name + "Request", body or {}, is_first_beta=version == "v1beta1")
        reply = ask(asker, f"/google.cloud.{service}.{version}.{SERVICES[service]}/{name}", request, asker.site())
    except Refusal as refusal:
        return _error(400, "INVALID_ARGUMENT", refusal.message)
    is_operation = "done" in reply["answer"]
    _print(schema, name + "Response", reply["answer"]["response"] if is_operation else reply["answer"], service)
    result = answers.follow_json(asker.tracker, reply["answer"], reply["origins"])
    if not is_operation:
        return 200, result
    _operations[result["name"]] = result
    return 200, {"name": result["name"]}


def _error(code: int, status: str, message: str) -> Tuple[int, Any]:
    return code, {"error": {"code": code, "message": message, "status": status}}


def _read(schema: Schema, kind: str, given: Any, is_first_beta: bool) -> Message:
    """The request as a client's message would put it: REST names, no defaults, and digests in place of bytes."""
    if isinstance(given, (list, tuple)) and len(given) == 1:
        given = given[0]
    if not isinstance(given, dict):
        raise Refusal(_INVALID_ARGUMENT, f"Invalid JSON payload received. {kind} must be an object.")
    request = {}
    for key, value in given.items():
        field = schema.field(kind, _RENAMED[key] if is_first_beta and key in _RENAMED else key)
        if field is None:
            raise Refusal(_INVALID_ARGUMENT, f'Invalid JSON payload received. Unknown name "{key}": Cannot find field.')
        if value is None:
            continue
        items = value if field.shape == "*" and isinstance(value, (list, tuple)) else [value]
        read = [_read_value(schema, field, plain(item), is_first_beta) for item in items]
        if read and (field.shape or field.oneof or read[0] or read[0] == {}):
            request[field.json_name] = read if field.shape == "*" else read[0]
    return request


def _read_value(schema: Schema, field: Field, value: Any, is_first_beta: bool) -> Any:
    if field.shape == "%" or field.type.startswith("google.protobuf."):  # these have forms of their own in JSON
        return value
    if field.type in schema.messages:
        return _read(schema, field.type, value, is_first_beta)
    try:
        if field.type in schema.enums:
            members = schema.enums[field.type]
            return next(name for name, number in members.items() if str(value).upper() in (name, str(number)))
        if field.type == "bytes":
            return digest(_decoded(value))
        if field.type == "bool":
            return {"true": True, "false": False}[str(value).lower()]
        return _SCALARS[field.type](value)
    except (StopIteration, KeyError, TypeError, ValueError):
        raise Refusal(_INVALID_ARGUMENT, f"Invalid value at '{field.name.rstrip('_')}', {value!r:.60}") from None


def _decoded(text: Any) -> bytes:
    """Either alphabet of base64 will do, with or without padding and line breaks."""
    letters = "".join((text.decode("ascii") if isinstance(text, bytes) else str(text)).split()).rstrip("=")
    return base64.b64decode(letters + "=" * (-len(letters) % 4), altchars=b"-_", validate=True)


def _print(schema: Schema, kind: str, message: Message, service: str) -> None:
    """Language prints its empty lists and maps. The others leave out even a coordinate of 0 and an empty text."""
    for field in schema.messages[kind]:
        value = message.get(field.json_name)
        if value is None:
            if service == "language" and field.shape:
                message[field.json_name] = [] if field.shape == "*" else {}
        elif field.type in schema.messages and not field.type.startswith("google.protobuf."):
            for part in value if field.shape else [value]:
                _print(schema, field.type, part, service)
        elif service != "language" and field.type in ("int", "str") and not value:
            del message[field.json_name]
