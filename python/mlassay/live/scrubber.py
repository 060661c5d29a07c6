"""Keeps credentials out of replies. A server or a proxy may echo them, and the SDK quotes what it was sent."""

import json
import os
import re
from typing import Any, Set

HIDDEN = "[hidden]"
# Shorter texts, and the ends of a key's last line, occur in honest answers.
SHORTEST = 8

_FIELDS = ("token", "access_token", "id_token", "refresh_token", "client_secret", "private_key", "private_key_id")
_VARIABLES = (
    *("GOOGLE_API_KEY", "GEMINI_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
    *("AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_BEARER_TOKEN_BEDROCK"),
)
_SHAPES = re.compile(
    r"-----BEGIN [A-Z ]*KEY-----.*?(?:-----END [A-Z ]*KEY-----|$)"
    r"|\bBearer(?:\s|%20)+[\w.~+/=-]+|eyJ[\w=-]{8,}(?:\.[\w=-]*)*|ya29\.[\w.-]+|AIza[\w-]{20,}|1//[\w-]{20,}"
    r"|(?<=://)[^/\s@]+(?=@)",
    re.DOTALL,
)


class Scrubber:
    def __init__(self) -> None:
        self._secrets: Set[str] = set()
        for name in _VARIABLES:
            self._add(os.environ.get(name))
        try:
            with open(os.environ.get("GOOGLE_APPLICATION_CREDENTIALS", ""), encoding="utf-8") as file:
                key = json.load(file)
            for field in _FIELDS:
                self._add(key.get(field))
        except (OSError, ValueError, AttributeError):
            # The key itself is often put where its path belongs, and the SDK's error would quote it.
            if "{" in os.environ.get("GOOGLE_APPLICATION_CREDENTIALS", ""):
                self._add(os.environ["GOOGLE_APPLICATION_CREDENTIALS"])

    def _add(self, secret: object) -> None:
        if isinstance(secret, bytes):
            secret = secret.decode("utf-8", "replace")
        if isinstance(secret, str):
            self._secrets.update(line for line in secret.splitlines() if len(line) >= SHORTEST)

    def learn(self, credentials: object) -> None:
        """Call it after each request, since tokens change."""
        for field in _FIELDS:
            self._add(getattr(credentials, field, None))

    def clean(self, value: Any, in_error: bool = False) -> Any:
        """What merely looks like a credential is hidden only in errors: an answer may hold any text."""
        if isinstance(value, dict):
            return {key: self.clean(item, in_error or key == "error") for key, item in value.items()}
        if isinstance(value, list):
            return [self.clean(item, in_error) for item in value]
        if not isinstance(value, str):
            return value
        for secret in sorted(self._secrets, key=len, reverse=True):
            value = value.replace(secret, HIDDEN)
        return _SHAPES.sub(HIDDEN, value) if in_error else value
