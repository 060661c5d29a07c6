"""Opens the user's installed client for a service."""

import importlib
import os
from typing import Any, Optional
from urllib.parse import urlsplit

from .errors import Refused

CLIENTS = {"vision": "ImageAnnotatorClient", "language": "LanguageServiceClient", "speech": "SpeechClient"}


def sdk_of(service: str) -> Any:
    remedy = f"pip install --upgrade google-cloud-{service}"
    try:
        sdk = importlib.import_module(f"google.cloud.{service}_v1")
    except Exception as error:  # a client that doesn't fit its protobuf raises TypeError
        raise Refused(f"the client can't be imported ({error}): {remedy}", fatal=True) from error
    if hasattr(sdk, "enums"):
        raise Refused(f"the client is older than version 2: {remedy}", fatal=True)
    return sdk


def checked_endpoint(address: str) -> str:
    parts = urlsplit(address if "://" in address else "https://" + address)
    is_local = parts.hostname in ("127.0.0.1", "::1", "localhost")
    if not parts.hostname or parts.scheme not in (("http", "https") if is_local else ("https",)):
        raise Refused("MLASSAY_LIVE_ENDPOINT gets your credentials, so it must be https, or http on 127.0.0.1", True)
    return parts.geturl().rstrip("/")


def endpoint() -> Optional[str]:
    address = os.environ.get("MLASSAY_LIVE_ENDPOINT")
    return checked_endpoint(address) if address else None


def open_client(service: str) -> Any:
    kind = getattr(sdk_of(service), CLIENTS[service])
    address = endpoint()
    if address is None:
        return kind()
    try:
        kind.get_transport_class("rest")
    except KeyError as error:
        raise Refused(f"MLASSAY_LIVE_ENDPOINT needs a newer google-cloud-{service}: upgrade it", True) from error
    return kind(transport="rest", client_options={"api_endpoint": address})
