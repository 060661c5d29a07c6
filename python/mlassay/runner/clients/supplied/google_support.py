"""What Google's client packages bring with them: credentials, exceptions and the JSON format."""

import importlib
import json
from types import ModuleType, SimpleNamespace
from typing import Any, Dict

from ...cases.asker import Asker
from ...watch.substitutes import Cause
from ..credentials import Credentials, default
from . import exceptions, printing
from .finder import add_fallback, stub
from .messages import Message, parse_dict

_NAMESPACES = ("google", "google.cloud")
_AUTH_ERRORS = ("DefaultCredentialsError", "RefreshError", "TransportError", "MutualTLSChannelError")

JSON_FORMAT: Dict[str, Any] = {
    "MessageToDict": printing.to_dict,
    "MessageToJson": printing.to_json,
    "ParseDict": parse_dict,
    "Parse": lambda text, *values, **options: parse_dict(json.loads(text), *values, **options),
}


def fill(asker: Asker, module: ModuleType) -> None:
    name = module.__name__
    if name in _NAMESPACES:
        return
    if name.count(".") < 2:
        asker.obstacles.substitute(name, "it is not installed", Cause.NOT_INSTALLED)
    vars(module).update(_contents(name))
    add_fallback(module, lambda missing: _submodule_or_stub(asker, f"{name}.{missing}"))


def _submodule_or_stub(asker: Asker, name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return stub(asker, name)


def _contents(name: str) -> Dict[str, Any]:
    if name == "google.cloud.exceptions":
        shared = vars(importlib.import_module("google.api_core.exceptions"))
        classes = {key: value for key, value in shared.items() if isinstance(value, type)}
        return {**classes, "GoogleCloudError": classes["GoogleAPICallError"]}
    if name == "google.auth.exceptions":
        base = type("GoogleAuthError", (Exception,), {})
        return {"GoogleAuthError": base, **{error: type(error, (base,), {}) for error in _AUTH_ERRORS}}
    contents: Dict[str, Dict[str, Any]] = {
        "proto": {"Message": Message},
        "google.protobuf.json_format": {**JSON_FORMAT, "ParseError": ValueError},
        "google.api_core.exceptions": exceptions.CLASSES,
        "google.api_core.client_options": {"ClientOptions": SimpleNamespace},
        "google.auth": dict.fromkeys(("default", "load_credentials_from_file", "load_credentials_from_dict"), default),
        "google.auth.credentials": {"Credentials": Credentials, "AnonymousCredentials": Credentials},
        "google.oauth2.credentials": {"Credentials": Credentials},
        "google.oauth2.service_account": {"Credentials": Credentials},
    }
    return contents.get(name, {})
