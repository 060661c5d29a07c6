"""JSON lines to and from the engine."""

import json
import os
import re
import threading
from typing import Any, Dict, Optional

Message = Dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")


class Channel:
    def __init__(self, descriptor: int) -> None:
        self._reader = os.fdopen(descriptor, "rb", closefd=False)
        self._writer = os.fdopen(descriptor, "wb", closefd=False)
        self._asking = threading.Lock()

    def receive(self) -> Optional[Message]:
        """The next message, or None once the engine has hung up."""
        line = self._reader.readline()
        return json.loads(line.decode("utf-8")) if line else None

    def send(self, message: Message) -> None:
        text = json.dumps(message, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        try:
            data = text.encode("utf-8")
        except UnicodeEncodeError:
            data = _SURROGATE.sub("\ufffd", text).encode("utf-8")
        self._writer.write(data + b"\n")
        self._writer.flush()

    def ask(self, question: Message) -> Message:
        """Puts one of the program's questions to the engine. Any thread may ask."""
        with self._asking:
            self.send({"ask": question})
            return self.receive() or {}
