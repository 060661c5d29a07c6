"""Asks a language model or AWS for a whole reply, with the credentials that its client would use."""

import importlib
import json
import os
import urllib.request
from typing import Any, Dict
from urllib.parse import unquote, urlsplit

from .errors import Json, Refused

# By call: the package, its client, and the method that takes the request's members.
_MODELS = {
    "openai.chat_completions": ("openai", "OpenAI", "chat.completions.create"),
    "openai.responses": ("openai", "OpenAI", "responses.create"),
    "anthropic.messages": ("anthropic", "Anthropic", "messages.create"),
}
_AWS = {
    "aws.rekognition.detect_labels": ("rekognition", "detect_labels"),
    "aws.comprehend.detect_sentiment": ("comprehend", "detect_sentiment"),
    "aws.bedrock.converse": ("bedrock-runtime", "converse"),
}
_GEMINI = "gemini.generate_content"
_OLLAMA = ("ollama.chat", "ollama.generate")
CALLS = (*_MODELS, *_AWS, _GEMINI, *_OLLAMA)
# What a client in the sandbox has, where its address came from a setting.
_ANY_SERVER = "models.test"
_NEEDED = ("model", "messages", "input", "max_tokens")


def send(call: str, content: bytes, request: Json, clients: Dict[str, Any]) -> Json:
    address = urlsplit(request.get("http", {}).get("url", ""))
    body = {name: value for name, value in request.items() if name not in ("http", "stream", "stream_options")}
    try:
        if call == _GEMINI:
            return _send_to_gemini(body, address.hostname or "", address.path)
        if call in _OLLAMA:
            return _send_to_ollama(body, call.partition(".")[2])
        if call in _AWS:
            return _send_to_aws(call, content, body, address.path, clients)
        return _send_to_model(call, body, address.hostname or "", clients)
    except Refused:
        raise
    except Exception as error:
        status = getattr(error, "status_code", None) or getattr(error, "status", None) or _aws_status(error)
        # Without a status, nothing was sent or the service can't be reached.
        raise Refused(f"{type(error).__name__}: {error}", fatal=status in (None, 401, 403, 404, 429)) from error


def _aws_status(error: Exception) -> Any:
    response = getattr(error, "response", None)
    return response.get("ResponseMetadata", {}).get("HTTPStatusCode") if isinstance(response, dict) else None


def _timeout() -> float:
    return float(os.environ.get("MLASSAY_LIVE_TIMEOUT") or 120)


def _post(address: str, body: Json, **secret_headers: str) -> Json:
    request = urllib.request.Request(address, json.dumps(body).encode(), {"Content-Type": "application/json"})
    for name, value in secret_headers.items():
        request.add_unredirected_header(name.replace("_", "-"), value)
    with urllib.request.urlopen(request, timeout=_timeout()) as response:
        return dict(json.load(response))


def _send_to_gemini(body: Json, host: str, path: str) -> Json:
    usual = "generativelanguage.googleapis.com"
    server = os.environ.get("GOOGLE_GEMINI_BASE_URL") or f"https://{usual}"
    key = os.environ.get("GOOGLE_API_KEY") or os.environ.get("GEMINI_API_KEY")
    if host not in (_ANY_SERVER, usual, urlsplit(server).hostname, ""):
        raise Refused(f"the program asks {host}: set GOOGLE_GEMINI_BASE_URL to its address, with its key", True)
    if not key:
        raise Refused("there is no key: set GEMINI_API_KEY", True)
    # Over gRPC, the model is named in the body.
    model = (path or body.pop("model")).rpartition("/")[2].partition(":")[0]
    return _post(f"{server.rstrip('/')}/v1beta/models/{model}:generateContent", body, x_goog_api_key=key)


def _send_to_ollama(body: Json, method: str) -> Json:
    server = os.environ.get("OLLAMA_HOST") or "127.0.0.1"
    if "://" not in server:
        server = f"http://{server}" if urlsplit(f"//{server}").port else f"http://{server}:11434"
    return _post(f"{server.rstrip('/')}/api/{method}", {**body, "stream": False})


def _send_to_model(call: str, body: Json, host: str, clients: Dict[str, Any]) -> Json:
    package, kind, method = _MODELS[call]
    if package not in clients:
        # A second try might be paid for too.
        clients[package] = getattr(importlib.import_module(package), kind)(max_retries=0, timeout=_timeout())
    target = clients[package].with_raw_response
    # The key goes only where the user's own environment says, and never where the tested code does.
    if host not in (_ANY_SERVER, f"api.{package}.com", clients[package].base_url.host):
        raise Refused(f"the program asks {host}: set {package.upper()}_BASE_URL to its address, with its key", True)
    for name in method.split("."):
        target = getattr(target, name)
    needed = {name: body.pop(name) for name in _NEEDED if name in body}
    return dict(target(**needed, extra_body=body).http_response.json())


def _send_to_aws(call: str, content: bytes, body: Json, path: str, clients: Dict[str, Any]) -> Json:
    service, method = _AWS[call]
    if service not in clients:
        config = importlib.import_module("botocore.config").Config(retries={"total_max_attempts": 1})
        clients[service] = importlib.import_module("boto3").client(service, config=config)
    if service == "rekognition":
        body["Image"] = {"Bytes": content}
    elif service == "comprehend":
        body["Text"] = content.decode("utf-8")
    else:
        body["modelId"] = unquote(path.split("/")[2])
    answer = getattr(clients[service], method)(**body)
    return {name: value for name, value in answer.items() if name != "ResponseMetadata"}
