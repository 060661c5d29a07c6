"""Ends training after a step or two: each loop in which a step was taken, and Keras's `fit`."""

import ast
import builtins
import functools
import inspect
from typing import Any, Callable, Dict, Iterator, Tuple

from ..base.import_hooks import after_import
from ..source import syntax
from ..source.code_cache import Notes

_NAME = "_mlassay_training_"
_ROUNDS = 2
# The module, the class and the method of each way to take a step.
_STEPS = (
    ("torch", "Tensor", "backward"),
    ("tensorflow.python.client.session", "BaseSession", "run"),
    ("tensorflow.python.eager.backprop", "GradientTape", "gradient"),
)
_KERAS_MODULES = ("keras", "tensorflow.python.keras.engine.training")


class ShortTraining:
    def __init__(self, say: Callable[[], None]) -> None:
        self.was_cut = False
        self._say = say
        self._steps = 0
        self._loops: Dict[int, Tuple[int, int]] = {}  # the steps before each began, and its rounds since
        setattr(builtins, _NAME, self)
        for module, owner, method in _STEPS:
            after_import(module, functools.partial(self._count_calls, owner, method))
        for module in _KERAS_MODULES:
            after_import(module, self._shorten_keras)

    def plan(self, tree: ast.Module, path: str, _: Notes) -> Callable[[], None]:
        numbers = syntax.loop_numbers(path)
        blocks = [block for node in _uncompiled(tree) for _, block in ast.iter_fields(node) if isinstance(block, list)]
        loops = [(block, one) for block in blocks for one in block if isinstance(one, (ast.For, ast.While))]

        def apply() -> None:
            # A loop without a call takes no step.
            for block, loop in (pair for pair in loops if any(isinstance(one, ast.Call) for one in ast.walk(pair[1]))):
                number = next(numbers)
                if any(one is loop for one in block):
                    loop.body.insert(0, _statement(f"if {_NAME}.has_had_enough({number}): break", loop))
                    block.insert(block.index(loop), _statement(f"{_NAME}.enter({number})", loop))

        return apply

    def enter(self, loop: int) -> None:
        self._loops[loop] = self._steps, 0

    def has_had_enough(self, loop: int) -> bool:
        steps, rounds = self._loops.get(loop, (self._steps, 0))  # another rewrite may have moved the loop
        self._loops[loop] = steps, rounds + 1
        if rounds < _ROUNDS or steps == self._steps:
            return False
        self._cut()
        return True

    def _cut(self) -> None:
        self.was_cut = True
        self._say()

    def _count_calls(self, owner: str, name: str, module: Any) -> None:
        kind = getattr(module, owner, None)
        method = getattr(kind, name, None)

        def counted(*values: Any, **keywords: Any) -> Any:
            self._steps += 1
            return method(*values, **keywords)  # type: ignore[misc]

        if method is not None:
            setattr(kind, name, functools.wraps(method)(counted))

    def _shorten_keras(self, module: Any) -> None:
        self._count_calls("Model", "train_on_batch", module)
        for name in ("fit", "fit_generator"):
            if hasattr(getattr(module, "Model", None), name):
                setattr(module.Model, name, self._shortened(getattr(module.Model, name), module))

    def _shortened(self, fit: Any, module: Any) -> Any:
        @functools.wraps(fit)
        def short_fit(*values: Any, **keywords: Any) -> Any:
            call = inspect.signature(fit).bind(*values, **keywords)
            given = call.arguments
            given["epochs"] = given.get("initial_epoch", 0) + 1
            given["callbacks"] = [*(given.get("callbacks") or ()), _stopper(given["self"], module)]
            self._steps += 1
            result = fit(*call.args, **call.kwargs)
            self._cut()
            return result

        return short_fit


def _stopper(model: Any, module: Any) -> Any:
    def on_batch_end(batch: int, logs: Any = None) -> None:  # Keras passes it by name
        model.stop_training = batch + 1 >= _ROUNDS

    callbacks = getattr(module, "callbacks", None) or __import__("tensorflow").keras.callbacks
    return callbacks.LambdaCallback(on_batch_end=on_batch_end)


def _uncompiled(node: ast.AST) -> Iterator[ast.AST]:
    """The statements, without those that a framework compiles."""
    if not syntax.is_compiled(node) and not isinstance(node, ast.expr):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _uncompiled(child)


def _statement(source: str, anchor: ast.AST) -> ast.stmt:
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, anchor)
    return statement
