"""Makes one case's calls: generators, the constructor and the target, each under its conditions."""

import inspect
import itertools
from typing import Any, Callable, Dict, List, NamedTuple, Optional

from ..base.channel import Message
from ..targets.callees import Callee
from ..tracking.tracker import Tracker, plain
from . import late_values
from .values import SCALARS, Builder

# Enough to get past the end of a small epoch, and little enough for an endless stream of batches.
_MOST_YIELDS = 100


class Unmet(BaseException):
    """A `require` or `ensure` did not hold. `error` is what it raised instead of answering, if anything."""

    def __init__(self, condition: Message, error: Optional[Exception]) -> None:
        super().__init__()
        self.condition = condition
        self.error = error


class Surroundings(NamedTuple):
    tracker: Tracker
    world: Any  # or None
    networks: Any  # or None
    kept: Optional[Dict[str, Any]]  # the last instance, where that may serve the next case too


class CaseCalls:
    """`stage` and `callee` say what was running when an exception came."""

    def __init__(
        self, callees: List[Callee], constants: List[Any], surroundings: Surroundings, on_start: Callable[[], None]
    ) -> None:
        tracker, world, self._networks, self._kept = surroundings
        self._world = world
        self.stage = "arguments"
        self.result: Any = None
        self.callee: Optional[Callee] = None
        self._callees = callees
        self._on_start = on_start
        self.build = Builder(constants, self._generate, tracker.input, world and world.argument).build
        self.tracker = tracker

    def run(self, recipe: Message, vary: Optional[Callable[[Any, Dict[str, Any]], Dict[str, Any]]] = None) -> None:
        callee, scope = self._prepare(recipe)
        receiver, arguments = scope.value_of("self"), scope.arguments()
        self.stage, self.callee = "call", callee
        self._on_start()
        if callee.is_learned:
            arguments = late_values.completed(receiver, arguments)
        if vary:
            arguments = vary(receiver, arguments)

        def invoke(values: Dict[str, Any]) -> Any:
            if self._world:
                return self._world.call(callee, receiver, values)
            returned = callee.call(receiver, values)
            return returned if type(returned) in SCALARS else exhausted(awaited(returned), callee.function)

        if self._networks:
            result = self._networks.call(callee, receiver, arguments, invoke, scope.is_training)
        else:
            result = invoke(arguments)
        scope.values["result"] = self.result = result
        scope.check("ensure")
        if self._networks and _is_ready_closure(result, callee):
            exhausted(awaited(result()), result)

    def arguments_of(self, recipe: Message) -> Dict[str, Any]:
        """New ones, for a call whose conditions are known to hold."""
        return _Scope(self._callees[recipe["callee"]], recipe, self).arguments()

    def construct(self, recipe: Message) -> Any:
        if self._kept is None:
            return self._call(recipe, "constructor")
        key = repr((recipe["arguments"], self._networks and self._networks.device))
        if key not in self._kept:
            self._kept.clear()
            self._kept[key] = self._call(recipe, "constructor")
        return self._kept[key]

    def _generate(self, recipe: Message) -> Any:
        return self._call(recipe, "generator")

    def _call(self, recipe: Message, stage: str) -> Any:
        callee, scope = self._prepare(recipe)
        arguments = scope.arguments()
        self.stage, self.callee = stage, callee
        result = awaited(self._world.build(callee, arguments) if self._world else callee.call(None, arguments))
        self.stage, self.callee = "arguments", None
        return result

    def _prepare(self, recipe: Message) -> Any:
        callee = self._callees[recipe["callee"]]
        scope = _Scope(callee, recipe, self)
        if recipe["checked"]:
            scope.check("require")
        return callee, scope


class _Scope:
    """The names that a call's conditions see. Values are built on demand, so a rejected case costs little."""

    def __init__(self, callee: Callee, recipe: Message, calls: CaseCalls) -> None:
        self.values: Dict[str, Any] = {}
        self._callee = callee
        self._recipe = recipe
        self._calls = calls

    def has(self, name: str) -> bool:
        return (
            name in self.values
            or name in self._recipe["arguments"]
            or name in self._recipe["axes"]
            or (name == "self" and "receiver" in self._recipe)
            or any(parameter.name == name for parameter in self._callee.parameters)
        )

    def value_of(self, name: str) -> Any:
        if name not in self.values:
            self.values[name] = self._build(name)
        return self.values[name]

    def _build(self, name: str) -> Any:
        if name in self._recipe["arguments"]:
            return self._calls.build(self._recipe["arguments"][name])
        if name == "self":
            return self._calls.construct(self._recipe["receiver"]) if "receiver" in self._recipe else None
        for parameter in self._callee.parameters:
            if parameter.name == name and parameter.kind == parameter.VAR_POSITIONAL:
                return ()
            if parameter.name == name:
                return {} if parameter.kind == parameter.VAR_KEYWORD else parameter.default
        return self._calls.build(self._recipe["axes"][name])

    def is_training(self) -> bool:
        return bool(plain(self._calls.build(self._recipe["axes"].get("training", 0))))

    def arguments(self) -> Dict[str, Any]:
        return {
            name: recipe if type(recipe) in SCALARS else self.value_of(name)
            for name, recipe in self._recipe["arguments"].items()
        }

    def check(self, kind: str) -> None:
        for condition, predicate in self._callee.conditions[kind]:
            for name in filter(self.has, predicate.names):
                self.value_of(name)  # a failure to build a value is not the condition's
            self._calls.tracker.path.in_precondition = kind == "require"
            try:
                holds = predicate.holds(self.has, self.value_of)
            except Exception as error:
                raise Unmet(condition, error) from None
            finally:
                self._calls.tracker.path.in_precondition = False
            if not holds:
                raise Unmet({**condition, "fault": getattr(predicate, "fault", "")}, None)


def _is_ready_closure(result: Any, callee: Callee) -> bool:
    """A function that the target has made, and that needs no arguments."""
    if not inspect.isfunction(result) or not result.__qualname__.startswith(f"{callee.function.__qualname__}.<locals>"):
        return False
    return all(one.default is not one.empty for one in inspect.signature(result).parameters.values())


def awaited(result: Any) -> Any:
    if not inspect.iscoroutine(result):
        return result
    import asyncio

    if hasattr(asyncio, "run"):
        return asyncio.run(result)
    return asyncio.get_event_loop().run_until_complete(result)


def exhausted(result: Any, function: Any) -> Any:
    """Runs the body of a `yield` function, which calling it does not."""
    if inspect.isgenerator(result):
        items = list(itertools.islice(result, _MOST_YIELDS))
        _close(result)
        return items
    if inspect.isasyncgen(result):
        return awaited(first_items(result))
    if inspect.isgeneratorfunction(function) and hasattr(result, "__enter__"):
        with result as entered:
            return entered
    if inspect.isasyncgenfunction(function) and hasattr(result, "__aenter__"):
        return awaited(_enter(result))
    return result


async def _enter(context: Any) -> Any:
    async with context as entered:
        return entered


def _close(generator: Any) -> None:
    try:
        generator.close()
    except RuntimeError as error:
        if "ignored GeneratorExit" not in str(error):  # stopping early was our choice
            raise


async def first_items(stream: Any) -> List[Any]:
    items = []
    async for item in stream:
        items.append(item)
        if len(items) == _MOST_YIELDS:
            break
    return items
