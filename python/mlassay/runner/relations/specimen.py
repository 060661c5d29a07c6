"""One case's call, which the relations make again with other tensors, seeds and copies of the model."""

import importlib
import inspect
import linecache
import re
import sys
import traceback
from typing import Any, Callable, Dict, List, NamedTuple, Optional

from ..base.channel import Message
from ..base.introspection import file_of, innermost
from ..cases import late_values
from ..cases.calls import CaseCalls, awaited, exhausted
from ..cases.state import seed_imported
from ..networks.layers import Arguments, as_layer, is_call, kind_of_layer
from ..networks.origins import Origins
from ..source.project import Project
from ..targets.callees import Callee
from .tensors import Array, are_alike, each_tensor, first_difference, floats_in, held_in, like, values_of
from .violation import failed

Changes = Dict[str, Array]  # new values for some inputs, by name

# The flags by which code is told its mode, each with its value in evaluation.
_TRAINS = re.compile(r"(is_)?train(ing)?")
_EVALUATES = re.compile(r"deterministic|use_running_average")


class Undecided(Exception):
    """The program does not take a varied call, or gives results that can't be compared. Its cause is the program's."""


class Input(NamedTuple):
    name: str
    tensor: Any
    values: Array


def flags_for_evaluation(values: Dict[str, Any]) -> Dict[str, bool]:
    flags = [name for name, value in values.items() if isinstance(value, bool)]
    return {
        name: not _TRAINS.fullmatch(name) for name in flags if _TRAINS.fullmatch(name) or _EVALUATES.fullmatch(name)
    }


class Specimen:
    """`family` is the framework of a layer, and empty for a function or a plain object."""

    def __init__(self, project: Project, callees: List[Callee], calls: CaseCalls, recipe: Message) -> None:
        self.project = project
        self.callee = callees[recipe["callee"]]
        self.family = kind_of_layer(self.callee)
        self.owner: Any = self.callee.receiver.owner if self.callee.receiver else None
        self.is_whole_call = self.owner is None or is_call(self.callee) or self.callee.name in ("__call__", "forward")
        self.is_layer = self.family in ("torch", "keras", "flax") and is_call(self.callee)
        self.name = self.owner.__name__ if self.owner else self.callee.name
        self.axes = list(recipe["axes"])
        self.here = Origins(project).here
        self._callees, self._calls, self._recipe = callees, calls, recipe
        self._model: List[Any] = []
        self._base: Optional[List[Array]] = None
        self._is_steady: Optional[bool] = None
        self._flax: Any = None
        seed_imported(0)
        self.arguments = calls.arguments_of(recipe)
        self.arguments.update(flags_for_evaluation(self.settings()))
        self.inputs: List[Input] = []
        each_tensor(lambda name, one: self.inputs.append(Input(name, one, values_of(one))), self.arguments)

    def settings(self) -> Arguments:
        """The call's arguments, with the defaults of those that are left out."""
        defaults = {one.name: one.default for one in self.callee.parameters if one.default is not one.empty}
        return {**defaults, **self.arguments}

    def all_settings(self) -> Arguments:
        """With the model's attributes."""
        return {**getattr(self.model(), "__dict__", {}), **self.settings()}

    def hides_tensors(self) -> bool:
        """Whether an object among its arguments holds some, which can't be varied with the others."""
        others = each_tensor(lambda *_: None, self.arguments)
        return any(True for _ in held_in(others))

    def parts(self) -> Arguments:
        """New arguments for its constructor, which are the same each time."""
        seed_imported(0)
        return self._calls.arguments_of(self._recipe["receiver"]) if "receiver" in self._recipe else {}

    def build(self, seed: int = 0, parts: Optional[Arguments] = None) -> Any:
        if "receiver" not in self._recipe:
            return None
        given = self.parts() if parts is None else parts
        seed_imported(seed + 1)
        return attempt(lambda: awaited(self._callees[self._recipe["receiver"]["callee"]].call(None, given)))

    def model(self) -> Any:
        """The one that most relations share."""
        if not self._model:
            self._model.append(self.build())
            if self.family == "torch":
                _wake_up(self._model[0])
        return self._model[0]

    def given(self, changes: Optional[Changes] = None) -> Arguments:
        """New tensors for one call."""
        values = {**{one.name: one.values for one in self.inputs}, **(changes or {})}
        given: Arguments = each_tensor(lambda name, tensor: like(values[name], tensor), self.arguments)
        return given

    def call(self, arguments: Arguments, seed: int = 0, model: Any = None, is_training: bool = False) -> Any:
        model = self.model() if model is None else model
        arguments = late_values.completed(model, arguments)
        seed_imported(seed)
        if self.family == "flax":
            return attempt(lambda: self.flax().apply(arguments, seed))
        if self.family:
            return attempt(lambda: as_layer(self.callee, model, is_training)(arguments))
        return attempt(lambda: exhausted(awaited(self.callee.call(model, arguments)), self.callee.function))

    def flax(self) -> Any:
        if self._flax is None:
            bound = importlib.import_module(".flax_model", __package__).FlaxModel
            self._flax = attempt(lambda: bound(self.model(), self.callee, self.given()))
        return self._flax

    def run(self, changes: Optional[Changes] = None, seed: int = 0, model: Any = None) -> List[Array]:
        """The floats of the result, in evaluation."""
        result = self.call(self.given(changes), seed, model)
        outputs: List[Array] = attempt(lambda: floats_in(result))  # a symbolic or sparse tensor has no values to take
        return outputs

    def run_like(self, others: List[Array], changes: Changes) -> List[Array]:
        outputs = self.run(changes)
        if not are_alike(outputs, others):
            raise Undecided
        return outputs

    def base(self) -> List[Array]:
        if self._base is None:
            self._base = self.run()
        return self._base

    def is_steady(self) -> bool:
        """Whether the same call under the same seed gives the same result, as it doesn't where state is kept."""
        if self._is_steady is None:
            base, again = self.base(), self.run()
            self._is_steady = bool(base) and are_alike(base, again) and first_difference(base, again) is None
        return self._is_steady

    def is_evaluating(self) -> bool:
        """A flag of its own may put it in training, whatever its mode."""
        own = getattr(self.model(), "__dict__", {})
        flags = flags_for_evaluation(own)
        return all(
            own[name] == wanted for name, wanted in flags.items() if (self.family, name) != ("torch", "training")
        )

    def definition(self) -> Message:
        """The place of its `def`, or of its class where the code is a library's."""
        for subject in (innermost(self.callee.function), self.owner):
            file = self.project.name_of(file_of(subject))
            if file:
                lines, first = inspect.getsourcelines(subject)
                heads = (at for at, line in enumerate(lines) if re.match(r"\s*(async def|def|class)\s", line))
                return {"file": file, "line": first + next(heads, 0), "function": subject.__name__}
        raise Undecided

    def own_frames(self) -> List[Any]:
        """The project's that are running, the deepest first."""
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
        return [frame for frame in frames if self.project.name_of(frame.f_code.co_filename)]

    def place_of(self, error: BaseException) -> Optional[Message]:
        """The deepest in the project."""
        return self.here(reversed(list(traceback.walk_tb(error.__traceback__))))

    def failure_behind(self, stop: Undecided, variation: str) -> Message:
        """The program's crash under that variation. One that is not in the project leaves the relation undecided."""
        error = stop.__cause__
        place = self.place_of(error) if error else None
        if error is None or place is None:
            raise stop
        return failed(place, error, variation, "")

    def line_at(self, place: Message) -> str:
        return linecache.getline(self.project.path_of(place["file"]), place["line"])


def attempt(work: Callable[[], Any]) -> Any:
    """Runs the program's code."""
    try:
        return work()
    except (Exception, SystemExit) as error:
        raise Undecided from error


def scope_of(frame: Any) -> str:
    """The names of a frame's function and of its object's class."""
    return f"{type(frame.f_locals.get('self')).__name__}.{frame.f_code.co_name}"


def _wake_up(module: Any) -> None:
    """Gates and last layers often start at zero, which hides all that flows through them until they are trained."""
    for weight in module.parameters():
        is_plain = type(weight).__name__ == "Parameter" and weight.is_floating_point()
        if is_plain and weight.requires_grad and not weight.data.any():
            weight.data.normal_(std=0.1)
