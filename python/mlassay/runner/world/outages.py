"""Lets a language model's service fail, where the program has a handler that would then run."""

import ast
import json
import sys
import traceback
from typing import Dict, List, Optional, Set

from ..base.channel import Message
from ..clients.responses import Response
from ..tracking.tracker import plain
from .oracle import Oracle

# As OpenAI, Anthropic and Google name them.
_ERRORS = {
    "limit": (429, "rate_limit_error", "RESOURCE_EXHAUSTED", "Rate limit reached. Please try again in 2s."),
    "error": (500, "api_error", "INTERNAL", "The server had an error while processing your request."),
    "refusal": (400, "invalid_request_error", "INVALID_ARGUMENT", "The prompt was filtered."),
}
# Limits on tries are seldom above 50.
_MOST_REFUSALS = 55
_LONG_WAIT = 86_400  # in seconds, after which a loop with a deadline has ended


class Outages:
    def __init__(self, oracle: Oracle) -> None:
        self.has_happened = False
        self._oracle = oracle
        self._refused: Optional[bytes] = None  # the last request, if that was refused as wrong
        self._refusals = 0
        oracle.on_line = lambda: setattr(self, "_refused", None)  # it is the user who asks again
        self._answered: Optional[bytes] = None  # at last, to see whether that ends the loop
        self._endless: Optional[Message] = None  # the site that sent it
        self._guarded_lines: Dict[str, Set[int]] = {}

    def begin(self) -> None:
        self.has_happened = False
        self._refused = self._answered = self._endless = None

    def violations(self) -> List[Message]:
        if self._endless is None:
            return []
        place = {"file": self._endless["file"], "line": self._endless["line"], "function": ""}
        message = f"it was still sending the same request after {_MOST_REFUSALS} refusals with status 400"
        return [
            {**place, "check": "unbounded-calls", "message": message, "subject": "retry", "repair": None, "runs": []}
        ]

    @staticmethod
    def guarded_lines_in(tree: ast.Module) -> Set[int]:
        bodies = (getattr(node, "body") for node in ast.walk(tree) if getattr(node, "handlers", None))
        nodes = (node for body in bodies for statement in body for node in ast.walk(statement))
        return {getattr(node, "lineno", 0) for node in nodes}

    def adopt(self, path: str, guarded_lines: Set[int]) -> None:
        self._guarded_lines[path] = guarded_lines

    def is_guarded(self) -> bool:
        """Whether the running code is within one of the project's `try` blocks."""
        stack = traceback.walk_stack(sys._getframe())
        return any(line in self._guarded_lines.get(frame.f_code.co_filename, ()) for frame, line in stack)

    def instead_of(self, route: Message, request: bytes) -> Optional[Response]:
        """None where the service answers. A request that is wrong stays so, however often it is sent."""
        if request == self._answered:  # the program has a loop of its own, as a monitor does
            self._endless = None
            return None
        self._oracle.is_retrying = request == self._refused
        if self._oracle.is_retrying and self._refusals < _MOST_REFUSALS:
            self._refusals += 1
            self._oracle.slept += _LONG_WAIT * (self._refusals == _MOST_REFUSALS // 2)
            return _response_to("refusal", route)
        self._refused = None
        if self._oracle.is_retrying:
            self._answered = request
            self._endless = self._oracle.asker.site() if self._oracle.endless_retries > _MOST_REFUSALS // 2 else None
            return None
        # AWS's client would try again for itself, and has errors of another form.
        if not (route.get("is_chat") and self.is_guarded()) or "aws" in route["method"] or self._oracle.case == 0:
            return None
        trouble = plain(self._oracle.asker.made_up("outage.trouble " + route["method"]))
        if not trouble:
            return None
        self.has_happened = True
        self._oracle.asker.calls += 1
        if trouble == "refusal":
            self._refused, self._refusals = request, 1
        return _response_to(trouble, route)


def _response_to(trouble: str, route: Message) -> Response:
    if trouble == "cut":
        return Response(200, "application/json", b"", is_cut=True)
    code, kind, status, message = _ERRORS[trouble]
    error = {"message": message, "type": kind, "param": None, "code": code, "status": status}
    body = {"type": "error", "error": message if route["method"].startswith("ollama") else error}
    return Response(code, "application/json", json.dumps(body).encode())
