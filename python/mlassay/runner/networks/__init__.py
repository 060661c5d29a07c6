"""Calls neural-network code as training would: in either mode, with a backward pass, and with an eye on its values."""

import ast
import contextlib
import functools
import importlib
import re
import sys
import weakref
from typing import Any, Callable, Optional

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..cases.asker import Asker
from ..cases.values import SCALARS
from ..source.code_cache import Notes
from ..source.project import Project
from ..targets.callees import Callee, family_of
from . import cuda, estimators, meta, shortcuts, untrained
from .broadcast import Broadcasts
from .layers import Arguments, Invoke, as_layer, is_step_of_call, kind_of_layer
from .leaves import count_weights, fault_of, framework_of, is_float, leaves, mapped
from .operations import Operations
from .origins import Origins

# Nobody differentiates with respect to these.
_GIVEN = re.compile(r"target|label|mask|truth|true|^(y|gt|t|weights?)$")
# An uninitialised weight may hold anything.
_LARGEST_WEIGHT = 1e6
_PLAIN = SCALARS | {str}


def is_given(parameter: str) -> bool:
    return bool(_GIVEN.search(parameter))


class TooLarge(BaseException):
    """The engine wants a smaller model before one is called."""


class Networks:
    """A case runs unwatched. Where it ends in a value that is not finite, it is run once more to find the line."""

    def __init__(self, project: Project, asker: Asker, is_learned: bool) -> None:
        self._project = project
        self._obstacles = asker.obstacles
        self._repeatable = asker.repeatable
        self._broadcasts = Broadcasts(project)
        self._asks_for_cuda = False
        self._measured: Callable[[], Any] = lambda: None
        self._size: Message = {}
        if is_learned:
            say = functools.partial(self._obstacles.substitute, "pretrained weights", "the model ran with random ones")
            after_import("torch", lambda torch: untrained.skip_downloads(torch, say))
        self.begin(is_watched=False)

    def plan(self, tree: ast.Module, path: str, notes: Notes) -> Callable[[], None]:
        notes["asks_for_cuda"] = any(map(cuda.is_asked_for, ast.walk(tree)))
        return self._broadcasts.plan(tree)

    def adopt(self, path: str, notes: Notes) -> None:
        if not self._asks_for_cuda and notes["asks_for_cuda"]:
            self._asks_for_cuda = True
            say = functools.partial(self._obstacles.substitute, "CUDA", "it had no GPU, so the code ran on the CPU")
            after_import("torch", lambda torch: cuda.use_cpu(torch, say))

    def report(self) -> Message:
        learned = self._operations.report() if self._operations else {}
        return {**self.facts, **learned, "broadcast": self._broadcasts.first}

    def note_failure(self, error: BaseException) -> None:
        if self._operations:
            self.facts.update(self._operations.report_on(error))

    def run(self, case: Callable[[], None]) -> None:
        """On the device that the case is for."""
        if self.device == "meta" and "torch" in sys.modules:
            meta.run(case)
            return
        with untrained.zeroed_weights() if self.device == "shapes" else contextlib.ExitStack():
            case()

    def has_news(self) -> bool:
        return self.wants_watching or self._broadcasts.first is not None

    def begin(self, is_watched: bool, device: str = "", learning: Optional[Message] = None) -> None:
        """The engine names "cpu" only while it is choosing a device."""
        self.device = device or "cpu"
        self._tells_weights = device == "cpu" or bool(learning)
        self._most_weights = learning["most_weights"] if learning else None
        self._operations = Operations(self._project) if learning else None
        self.facts: Message = {}
        self.wants_watching = False
        self._broadcasts.begin()
        self._origins = Origins(self._project) if is_watched else None

    def call(
        self, callee: Callee, receiver: Any, arguments: Arguments, invoke: Invoke, mode: Callable[[], bool]
    ) -> Any:
        kind = kind_of_layer(callee)
        if (
            not kind
            and not callee.is_learned
            and self._origins is None
            and _PLAIN.issuperset(map(type, arguments.values()))
        ):
            result = invoke(arguments)
            if self._tells_weights and family_of(type(result)) == "torch":  # a constructor, or a factory
                self.facts["weights"] = count_weights(result)
            if result is not None and any(map(fault_of, leaves(result))):
                self.wants_watching = not any(map(fault_of, leaves(arguments)))
            return result
        given = [leaf for leaf in leaves(arguments) if framework_of(leaf)]
        if kind == "torch" and self._tells_weights:
            self.facts.update(self._size_of(receiver))
            if self._most_weights and self.facts["weights"] > self._most_weights:
                self.facts["too_large"] = True
                raise TooLarge
        if kind in ("torch", "keras"):
            self.facts.update(training=mode(), batch=next((int(one.shape[0]) for one in given if one.shape), 0))
        if kind == "sklearn":
            return self._call_estimator(callee, receiver, arguments)
        invoke = self._repeatable(self._counted(as_layer(callee, receiver, mode()) if kind else invoke))
        framework = "torch" if kind == "torch" else next(filter("numpy".__ne__, map(framework_of, given)), "")
        if self.device != "cpu" and kind == "flax":
            return importlib.import_module(".flax_calls", __name__).shapes_of(lambda: invoke(arguments))
        if self.device == "meta":
            return invoke(mapped(meta.moved, arguments, only_floats=False))
        if self.device != "cpu":
            return _on_shapes(invoke, arguments)
        is_checked = not any(map(fault_of, leaves(arguments)))
        with self._numpy_watch():
            if framework == "jax":
                return self._call_jax(invoke, arguments, is_checked)
            if kind and framework:
                return self._call_layer(framework, receiver, invoke, arguments, is_checked, is_step_of_call(callee))
            return self._call_function(framework, invoke, arguments, is_checked)

    def _call_estimator(self, callee: Callee, receiver: Any, arguments: Arguments) -> Any:
        """Only probabilities are checked for NaN, since nothing tells the range of a column."""

        def invoke(values: Arguments) -> Any:
            return estimators.call(callee, receiver, values, self._count_steps)

        if callee.name != "predict_proba":
            return invoke(arguments)
        with self._numpy_watch():
            return self._call_function("", invoke, arguments, True)

    def _size_of(self, layer: Any) -> Message:
        """One layer often serves many cases."""
        if self._measured() is not layer:
            self._measured = weakref.ref(layer)
            self._size = {"weights": count_weights(layer), "layers": len(list(layer.modules()))}
        return self._size

    def _count_steps(self, steps: int) -> None:
        if self._operations:
            self._operations.count += steps

    def _counted(self, invoke: Invoke) -> Invoke:
        operations = self._operations
        if operations is None:
            return invoke

        def counted(arguments: Arguments) -> Any:
            with operations.watched(arguments):
                return invoke(arguments)

        return counted

    def _passes(self, framework: str) -> Any:
        return importlib.import_module(f".{framework}_passes", __name__).Passes(self._origins, self._project.saw)

    def _numpy_watch(self) -> Any:
        origins = self._origins
        if origins is None or "numpy" not in sys.modules:
            return contextlib.ExitStack()

        def note(*_: Any) -> None:
            origins.last = origins.last or origins.here()

        return sys.modules["numpy"].errstate(call=note, divide="call", over="call", invalid="call")

    def _call_layer(
        self, framework: str, layer: Any, invoke: Invoke, arguments: Arguments, is_checked: bool, is_step: bool
    ) -> Any:
        passes = self._passes(framework)
        try:
            # A step may be given constants. The test of the layer's call shows which of its inputs get a gradient.
            varied = arguments if is_step else _differentiable(passes, arguments)
            with passes.watched():
                result = invoke(varied)
        except Exception:
            passes = None  # perhaps it only dislikes inputs that need a gradient
        if passes is None:
            passes = self._passes(framework)
            with passes.watched():
                result = invoke(arguments)
        is_checked = is_checked and (self._origins is None or _has_ordinary_weights(layer))
        if not is_checked or self._check(result, "result"):
            self._check_gradients(passes, result, layer, is_checked)
        return result.detach() if framework_of(result) == "torch" else result

    def _call_function(self, framework: str, invoke: Invoke, arguments: Arguments, is_checked: bool) -> Any:
        passes = self._passes(framework) if framework else None
        varied = _differentiable(passes, arguments) if passes else {}  # before the call can change them
        with contextlib.ExitStack() as watches:
            for name in ("torch", "tensorflow") if self._origins else ():
                if name in sys.modules:
                    watches.enter_context(self._passes(name).watched())
            result = invoke(arguments)
        if passes is None and any(framework_of(one) == "jax" for one in leaves(result)):  # JAX takes NumPy's arrays too
            return self._call_jax(invoke, mapped(sys.modules["jax"].numpy.asarray, arguments), is_checked)
        if not is_checked or not self._check(result, "result") or passes is None:
            return result
        if all(
            any(framework_of(one) == framework and is_float(one) for one in leaves(side))
            for side in (arguments, result)
        ):
            try:
                with passes.watched():
                    again = invoke(varied)
            except Exception:
                return result  # it is not meant to be differentiated
            self._check_gradients(passes, again, None, is_checked)
        return result

    def _call_jax(self, invoke: Invoke, arguments: Arguments, is_checked: bool) -> Any:
        from . import jax_passes

        def gradients() -> Any:
            return jax_passes.gradients(invoke, arguments, [name for name in arguments if not _GIVEN.search(name)])

        result = invoke(arguments)
        if self._origins is not None:
            self._origins.last = jax_passes.origin_of(lambda: invoke(arguments), self._origins)
        if is_checked and self._check(result, "result"):
            with contextlib.suppress(Exception):  # it is not meant to be differentiated
                if self._origins is not None:
                    self._origins.of_gradient = jax_passes.origin_of(gradients, self._origins)
                self._check(gradients(), "gradient")
        return result

    def _check_gradients(self, passes: Any, result: Any, layer: Any, is_checked: bool) -> None:
        self.facts["reached_backward"] = True
        gradients = passes.gradients(result, layer)
        self.wants_watching |= passes.is_broken and self._origins is None
        if is_checked:
            self._check(gradients, "gradient")

    def _check(self, value: Any, part: str) -> bool:
        """Whether it is finite."""
        faulty = [
            leaf for leaf in (value if part == "gradient" and type(value) is list else leaves(value)) if fault_of(leaf)
        ]
        origins = self._origins
        if origins is None:
            self.wants_watching |= bool(faulty)
            return not faulty
        for leaf in faulty:
            origin: Optional[Message] = origins.of_gradient if part == "gradient" else origins.of(leaf)
            if origin:
                self.facts.setdefault("non_finite", {**origin, "value": fault_of(leaf), "part": part})
        return not faulty


def _on_shapes(invoke: Invoke, arguments: Arguments) -> Any:
    with shortcuts.for_large_tensors() as skipped:
        try:
            return invoke(arguments)
        except Exception:
            if not skipped.may_have_mattered:
                raise
    return invoke(arguments)


def _differentiable(passes: Any, arguments: Arguments) -> Arguments:
    return {name: value if _GIVEN.search(name) else passes.differentiable(value) for name, value in arguments.items()}


def _has_ordinary_weights(layer: Any) -> bool:
    weights = layer.parameters() if hasattr(layer, "parameters") else ()
    return all(bool((weight.abs() < _LARGEST_WEIGHT).all()) for weight in weights)
