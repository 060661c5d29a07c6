"""Takes the engine's place for an exported case: it answers the program's questions as the engine once did."""

import copy
import threading
from typing import Any, Callable, List, Optional

from .channel import Channel, Message


class StoredAnswers(Channel):
    """A fix may change what is asked. So a question gets the answer to the most similar stored one."""

    def __init__(self, case: Message, on_start: Callable[[], None], give_up: Callable[[str], Message]) -> None:
        self._case = case
        self._on_start = on_start
        self._give_up = give_up
        self._asking = threading.Lock()
        self.begin([])

    def begin(self, asked: List[Message]) -> None:
        self.requests = 0
        self.has_made_up = False  # a value that the case does not hold
        self._unused = list(asked)
        self._used: List[Message] = []

    def has_unused_answer(self) -> bool:
        return any("rpc" in entry["question"] for entry in self._unused)

    def send(self, message: Message) -> None:
        if "started" in message:
            self._on_start()

    def ask(self, question: Message) -> Message:
        if "routes" in question:
            routes: Message = self._case["routes"]
            return routes
        with self._asking:
            reply = self._made_up(question["made_up"]) if "made_up" in question else self._service(question)
        return {**copy.deepcopy(reply), "origins": []}

    def _made_up(self, name: str) -> Message:
        reply = self._take(lambda stored: stored.get("made_up") == name)
        if reply is not None:
            return reply
        self.has_made_up = True
        return {"answer": self._case["usual"][name.partition(" ")[0].rpartition(".")[2]]}

    def _service(self, question: Message) -> Message:
        self.requests += 1

        def is_similar(stored: Message) -> bool:
            return stored.get("rpc") == question["rpc"] and _features(stored) == _features(question)

        def is_same(stored: Message) -> bool:
            return is_similar(stored) and stored["request"] == question["request"]

        for find in (self._take, self._repeat):
            reply = find(is_same) or find(is_similar)
            if reply is not None:
                return reply
        return self._give_up(question["rpc"])

    def _take(self, fits: Callable[[Message], bool]) -> Optional[Message]:
        for index, entry in enumerate(self._unused):
            if fits(entry["question"]):
                self._used.append(self._unused.pop(index))
                reply: Message = entry["reply"]
                return reply
        return None

    def _repeat(self, fits: Callable[[Message], bool]) -> Optional[Message]:
        return next((entry["reply"] for entry in reversed(self._used) if fits(entry["question"])), None)


def _features(node: Any) -> List[Any]:
    """One of Google's methods serves many calls, which only the request's features tell apart."""
    if isinstance(node, list):
        return [feature for item in node for feature in _features(item)]
    if not isinstance(node, dict):
        return []
    own = node.get("features")
    if isinstance(own, list):
        return [feature.get("type") if isinstance(feature, dict) else feature for feature in own]
    return sorted(own) if isinstance(own, dict) else _features([node.get("request"), node.get("requests")])
