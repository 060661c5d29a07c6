"""Asks the engine for the values that nobody is there to give, and ends a case that would go on for ever."""

import collections
from typing import Any, Callable, Dict, List, Set, Tuple

from ..cases.asker import Asker

# Enough to carry state from one round to the next. Each round makes the case longer, and harder to search.
_ROUNDS_OF_ENDLESS_LOOP = 4
_ROUNDS_THAT_ASK = 20
_ROUNDS_THAT_WAIT = 100
_IDLE_ROUNDS = 300_000
# A loop that has used those up will mostly do so in every case, at seconds each.
_ROUNDS_OF_SPINNING_LOOP = 3000
_MOST_EVENTS = 5000
_MOST_CALLS = 200
_MOST_WRITTEN = 10
_LONGEST_WRITTEN = 1000


class Enough(BaseException):
    """The case has run for long enough. Every handler and loop of the project passes it on."""


class Oracle:
    """An *event* is anything that the program would have waited for: an answer, a line, a device, a sleep.

    Cases are numbered from 1. Case 0 is the import of the target's file.
    """

    def __init__(self, asker: Asker, stub_counts: List[int]) -> None:
        self.asker = asker
        self._stub_counts = stub_counts
        asker.on_request = self._note_sent
        self.substitute = asker.obstacles.substitute
        self.on_callback: Callable[[Any], None] = lambda _: None
        # By an attribute and a variable. A stub becomes that answer when the one is read from the other.
        self.answers_by_sign: Dict[str, Dict[str, Callable[[], Any]]] = {}
        self.on_line: Callable[[], None] = lambda: None
        self.has_stubs = False
        self.lacks_package = False
        self.slept = 0.0  # seconds by which the program's clocks are ahead
        self.case = -1
        self._spinning: Set[int] = set()
        self.begin(may_idle=False)

    def begin(self, may_idle: bool) -> None:
        """Starts a case. With `may_idle`, a loop without events has no limit, so the target's timeout can catch it."""
        self.case += 1
        self.used_stub = False
        self.asker.site_of_last_call = None
        self.unsent: Set[str] = set()  # made-up texts, which cast no doubt on a case once they prove to be prompts
        self.is_over = False
        self.is_retrying = False  # a refused request has just been sent again, which is no round of a loop
        self.endless_retries = 0  # those of them that were rounds of an endless loop
        self.typed: List[str] = []
        self.written: List[str] = []  # the starts of the first texts that went to files
        self._may_idle = may_idle
        self._out_of_order: Set[str] = set()
        self._serial = self._events = 0
        self._calls_before = self.asker.calls
        self._loops: Dict[int, Tuple[int, int, Any]] = {}

    def value(self, kind: str, subject: str, giver: str = "stub") -> Any:
        """`kind` names one of the engine's domains. In a tracked case, the value is tracked."""
        self.used_stub |= giver == "stub"
        self.event()
        return self.asker.made_up(f"{giver}.{kind} {subject}")

    def flag(self, subject: str, giver: str = "stub") -> bool:
        return bool(self.value("flag", subject, giver) == 0)

    def has_mishap(self, subject: str) -> bool:
        """Some last for the rest of the case, so that a program's tries run out."""
        if subject in self._out_of_order:
            self.event()
            return True
        mishap = self.value("mishap", subject)
        if mishap == "lasting":
            self._out_of_order.add(subject)
        return bool(mishap)

    def is_given(self, name: str) -> bool:
        """Of an argument that may be left out, as it mostly is."""
        return bool(self.value("option", name, "user"))

    def count(self, subject: str) -> int:
        """How many items a stub has. The engine answers with a position among its counts."""
        position = self.value("count", subject)
        # A comparison is tracked and an index is not. These let the solver ask for no items, or for several.
        for count in (0, 1):
            if position == self._stub_counts.index(count):
                return count
        return self._stub_counts[int(position)]

    def line(self, subject: str) -> Any:
        text = self.value("line", subject, "user")
        self.typed.append(text)
        self.on_line()
        return text

    def serial(self) -> int:
        """A number that makes each made-up text or picture differ, since a service answers equal inputs alike."""
        self._serial += 1
        return self._serial

    def _note_sent(self, request: Any) -> None:
        sent = repr(request) if self.unsent else ""
        self.unsent = {text for text in self.unsent if text not in sent}

    def note_written(self, text: Any) -> None:
        if type(text) is str and self.was_answered() and len(self.written) < _MOST_WRITTEN:
            self.written.append(text[:_LONGEST_WRITTEN])

    def has_made_up(self) -> bool:
        return self.used_stub or bool(self.unsent)

    def was_answered(self) -> bool:
        return self.asker.calls > self._calls_before

    def was_consulted(self) -> bool:
        return self.has_made_up() or self._events > 0 or self.was_answered()

    def event(self) -> None:
        self._events += 1
        self.check_budget()

    def check_budget(self) -> None:
        if self._events > _MOST_EVENTS or self.asker.calls - self._calls_before > _MOST_CALLS:
            self.end()

    def enter_loop(self, loop: int) -> None:
        self._loops[loop] = (self._questions(), self._events, collections.Counter())

    def next_round(self, loop: int, is_endless: bool) -> None:
        if loop not in self._loops:
            self.enter_loop(loop)
        if self.is_retrying and not self.is_over:
            self.is_retrying = False
            self.endless_retries += is_endless
            return
        questions, events, rounds = self._loops[loop]
        if self._questions() > questions:
            kind, limit = "asks", _ROUNDS_OF_ENDLESS_LOOP if is_endless else _ROUNDS_THAT_ASK
        elif self._events > events:
            kind, limit = "waits", _ROUNDS_THAT_ASK if is_endless else _ROUNDS_THAT_WAIT
        else:
            kind, limit = "idles", _ROUNDS_OF_SPINNING_LOOP if loop in self._spinning else _IDLE_ROUNDS
        self._loops[loop] = (self._questions(), self._events, rounds)
        rounds[kind] += 1
        if self.is_over or (rounds[kind] >= limit and not (kind == "idles" and self._may_idle)):
            if kind == "idles" and not self.is_over:
                self._spinning.add(loop)
                self.substitute("the end of a loop", "it went on with no call, input or wait, and may never end")
            self.end()

    def _questions(self) -> int:
        """Not those that the model answered with a call of a tool: it is the model that keeps such a loop going."""
        return self.asker.calls - self.asker.tool_turns + len(self.typed)

    def end(self) -> None:
        self.is_over = True
        raise Enough

    def resume(self) -> None:
        """Renews the budgets, after a top-level statement was cut short."""
        self.is_over, self.used_stub, self._events, self._calls_before = False, True, 0, self.asker.calls

    def pass_on(self) -> None:
        """Starts each of the project's `except` blocks, so that none can swallow the end of the case."""
        if self.is_over:
            raise Enough
