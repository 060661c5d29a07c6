"""Puts the program's questions to the engine, which answers them from the case."""

import collections
import copy
import itertools
import sys
import traceback
from types import FrameType
from typing import Any, Callable, Counter, Dict, Iterable, List, Optional

from ..base.channel import Channel, Message
from ..source.project import Project
from ..tracking import answers
from ..tracking.tracker import Tracker
from ..watch.obstacles import Obstacles
from . import sample

_MOST_CALLERS = 5


class Refusal(Exception):
    """The service turns the request down, with a gRPC status."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Asker:
    def __init__(self, channel: Channel, obstacles: Obstacles, project: Project, tracker: Tracker) -> None:
        self.tracker = tracker
        self.obstacles = obstacles
        self.calls = 0  # of services
        self.tool_turns = 0  # of those, the ones that a language model answered with a call of a tool
        self.stub: Optional[Callable[[str], Any]] = None  # makes one, where the target has a world
        self.site_of_task: Callable[[], Optional[Message]] = lambda: None  # at which the running one was started
        self.site_of_last_call: Optional[Message] = None  # into a client, for a request whose stack shows no caller
        self.on_request: Callable[[Message], None] = lambda _: None
        self._channel = channel
        self._project = project
        self._replies: Optional[Dict[str, List[Message]]] = None  # by what was asked, where they may be needed again
        self._given: Counter[str] = collections.Counter()

    def keep_replies(self, repeats_case: bool) -> None:
        """Call it before each run of a case whose code may be run again, as the checks of networks do.

        A language model's answers vary from one request to the next, so a second run that asked anew would not show
        what the first one did.
        """
        self._replies = self._replies if repeats_case else {}
        self._given = collections.Counter()

    def repeatable(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Each call of the result gets the replies that the first one got."""
        given = self._given

        def call(argument: Any) -> Any:
            self._given = collections.Counter(given)
            return function(argument)

        return function if self._replies is None else call

    def _ask(self, name: str, question: Message) -> Message:
        if self._replies is None:
            return self._channel.ask(question)
        replies = self._replies.setdefault(name, [])
        if self._given[name] == len(replies):
            replies.append(self._channel.ask(question))
        self._given[name] += 1
        return copy.deepcopy(replies[self._given[name] - 1])

    def is_projects(self, module: Any) -> bool:
        return self._project.name_of(getattr(module, "__file__", None) or "<none>") is not None

    def site(self) -> Optional[Message]:
        """The project's line that a request comes from."""
        running, last = self.running_site(), self.site_of_last_call
        # A stream is sent when it is first read, and a resumed coroutine may be missing from the stack.
        if last and (running is None or {"file": running["file"], "line": running["line"]} in last["callers"]):
            return last
        return running or self.site_among(frame for frame, _ in traceback.walk_stack(sys._getframe(1)))

    def running_site(self) -> Optional[Message]:
        """The deepest frame of the project in this task, or else the one that started the task."""
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
        # Those below the event loop only started the loop.
        own = itertools.takewhile(lambda frame: not frame.f_code.co_filename.endswith("/asyncio/events.py"), frames)
        return self.site_among(own) or self.site_of_task()

    def site_among(self, frames: Iterable[FrameType]) -> Optional[Message]:
        named = ((self._project.name_of(frame.f_code.co_filename), frame.f_lineno) for frame in frames)
        places = list(itertools.islice(({"file": name, "line": line} for name, line in named if name), _MOST_CALLERS))
        return {**places[0], "callers": places[1:]} if places else None

    def service(self, method: str, request: Message, site: Optional[Message]) -> Message:
        """The reply has the `answer` and its `origins`. Raises `Refusal`, or `ConnectionError` for an unknown call."""
        self.on_request(request)
        reply = self._ask(method, {"rpc": method, "request": request, "site": site})
        if "unknown" not in reply:
            self.calls += 1
            self.tool_turns += bool(reply.get("goes_on"))
            self.obstacles.forget_library_misses()
        if "error" in reply:
            raise Refusal(reply["error"]["code"], reply["error"]["message"])
        if "answer" not in reply:
            self.obstacles.note("service", reply.get("unknown", method))
            raise ConnectionError(f"mlassay can't answer {reply.get('unknown', method)}")
        return reply

    def service_json(self, method: str, request: Message) -> Any:
        """The answer as plain JSON, whose values the tracker follows."""
        reply = self.service(method, request, self.site())
        return answers.follow_json(self.tracker, reply["answer"], reply["origins"])

    def routes(self) -> Message:
        """How the catalogue's services are reached, and what their clients need."""
        return self._channel.ask({"routes": True})

    def made_up(self, question: str) -> Any:
        reply = self._ask(question, {"made_up": question})
        return answers.follow_json(self.tracker, sample.filled(reply["answer"]), reply["origins"])
