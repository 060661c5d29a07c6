"""Answers JSON lines from standard input until it closes. An old Python must get far enough to say that it is."""

import json
import os
import sys
from typing import Any, Callable, Dict  # noqa: UP035

Reply = Callable[[Dict[str, Any]], Dict[str, Any]]  # noqa: UP006

QUIET = {
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_VERBOSITY": "error",
    "TRANSFORMERS_VERBOSITY": "error",
    "TOKENIZERS_PARALLELISM": "false",
    # Or transformers would ask the hub to convert an older checkpoint, in a thread of its own.
    "DISABLE_SAFETENSORS_CONVERSION": "1",
}


def _replier() -> Reply:
    if sys.version_info < (3, 10):  # noqa: UP036
        return lambda _: {"error": "stand-ins need Python 3.10 or later: install mlassay[models] in one", "fatal": True}
    from .server import Server

    return Server().reply


def main() -> None:
    # Native libraries print too, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for name, value in QUIET.items():
        os.environ.setdefault(name, value)
    reply = _replier()
    for line in sys.stdin.buffer:
        if not line.strip():
            continue
        try:
            request = json.loads(line.decode("utf-8", "replace"))
        except ValueError:
            request = None
        malformed = {"error": "a request must be a JSON object on one line", "fatal": False}
        print(json.dumps(reply(request) if isinstance(request, dict) else malformed), file=replies, flush=True)


if __name__ == "__main__":
    main()
