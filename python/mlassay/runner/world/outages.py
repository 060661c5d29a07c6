"""Lets a language model's service fail, where the program has a handler that would then run."""

import ast
import json
import sys
import traceback
from typing import Dict, Optional, Set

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


class Outages:
    def __init__(self, oracle: Oracle) -> None:
        self.has_happened = False
        self._oracle = oracle
        self._guarded_lines: Dict[str, Set[int]] = {}

    @staticmethod
    def guarded_lines_in(tree: ast.Module) -> Set[int]:
        bodies = (getattr(node, "body") for node in ast.walk(tree) if getattr(node, "handlers", None))
        nodes = (node for body in bodies for statement in body for node in ast.walk(statement))
        return {getattr(node, "lineno", 0) for node in nodes}

    def adopt(self, path: str, guarded_lines: Set[int]) -> None:
        self._guarded_lines[path] = guarded_lines

    def instead_of(self, route: Message) -> Optional[Response]:
        """None where the service answers."""
        stack = traceback.walk_stack(sys._getframe())
        is_guarded = any(line in self._guarded_lines.get(frame.f_code.co_filename, ()) for frame, line in stack)
        # AWS's client would try again for itself, and has errors of another form.
        if not (route.get("is_chat") and is_guarded) or "aws" in route["method"] or self._oracle.case == 0:
            return None
        trouble = plain(self._oracle.asker.made_up("outage.trouble " + route["method"]))
        if not trouble:
            return None
        self.has_happened = True
        self._oracle.asker.calls += 1
        if trouble == "cut":
            return Response(200, "application/json", b"", is_cut=True)
        code, kind, status, message = _ERRORS[trouble]
        error = {"message": message, "type": kind, "param": None, "code": code, "status": status}
        body = {"type": "error", "error": message if route["method"].startswith("ollama") else error}
        return Response(code, "application/json", json.dumps(body).encode())
