"""Answers JSON lines from standard input until it closes. docs/stand-ins.md describes the requests."""

import contextlib
import json
import os
import sys
from typing import Any, Dict

from . import other_makers
from .calls import CALLS, send
from .clients import open_client
from .errors import Json, Refused, reply_to_exception, reply_to_status
from .pipelines import TASKS, Pipelines
from .scrubber import Scrubber


def _request(line: bytes) -> Json:
    try:
        request = json.loads(line.decode("utf-8", "replace"))
    except ValueError:
        request = None
    if not isinstance(request, dict):
        raise Refused("a request must be a JSON object on one line", fatal=False)
    return request


def _content(request: Json) -> bytes:
    if isinstance(request.get("text"), str):
        return str(request["text"]).encode("utf-8", "replace")
    if not isinstance(request.get("file"), str):
        raise Refused('a request needs a "file" or a "text"', fatal=False)
    try:
        with open(request["file"], "rb") as file:
            return file.read()
    except OSError as error:
        raise Refused(f"{request['file']} can't be read: {error.strerror}", fatal=False) from error


def _reply(request: Json, clients: Dict[str, Any], pipelines: Pipelines) -> Json:
    call = str(request.get("call"))
    if call in TASKS:
        return {"answer": pipelines.answer(request, _content(request))}
    if call in other_makers.CALLS:
        return {"answer": other_makers.send(call, _content(request), request.get("request") or {}, clients)}
    service, _, method = call[len("google.") :].partition(".")
    if not call.startswith("google.") or method not in CALLS.get(service, []):
        raise Refused(f"{call} can't be sent live: use --answers recorded", fatal=True)
    content = _content(request)
    if service not in clients:
        clients[service] = open_client(service)
    answer = send(service, method, clients[service], content, request.get("request") or {})
    status = answer.get("error", {})
    return reply_to_status(status["code"], status.get("message", "")) if status.get("code") else {"answer": answer}


def _keep(wish: Json, answer: Json) -> None:
    """The engine may have been killed while the answer was on its way. Its next run then finds it in this file."""
    with contextlib.suppress(OSError):  # the engine meets the same full disk, and says so
        os.makedirs(os.path.dirname(wish["file"]), exist_ok=True)
        with open(wish["file"], "w", encoding="utf-8") as file:
            json.dump({**wish["recording"], "answer": answer}, file)


def main() -> None:
    # Whatever the SDK, gRPC or a debugging switch prints may hold a token, so none of it is kept.
    replies = os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    scrubber = Scrubber()
    clients: Dict[str, Any] = {}
    pipelines = Pipelines()
    for line in sys.stdin.buffer:
        if not line.strip():
            continue
        request: Json = {}
        try:
            request = _request(line)
            reply = _reply(request, clients, pipelines)
        except Exception as error:
            reply = reply_to_exception(error)
        for client in clients.values():
            scrubber.learn(getattr(getattr(client, "transport", None), "_credentials", None))
        reply = scrubber.clean(reply)
        if "keep" in request and "answer" in reply:
            _keep(request["keep"], reply["answer"])
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
