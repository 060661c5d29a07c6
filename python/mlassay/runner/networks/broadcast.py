"""Notes where a loss's prediction and target broadcast into something larger than either."""

import ast
import builtins
import itertools
import re
import sys
import traceback
import warnings
from typing import Any, Callable, List, Optional

from ..base.channel import Message
from ..source import syntax
from ..source.project import Project
from .leaves import framework_of

_NAME = "_mlassay_loss_"
_PREDICTION = re.compile(r"pred|output|^out$|logit|hat$|score|prob|estimat|forecast|recon|^model$|^net$|^q$|^values?$")
_TARGET = re.compile(r"target|label|true|truth|actual|expected|^returns?$|^(y|ys|yb|gt)$|^y_(batch|train|test|val)$")
# Code that reshapes an operand in the difference means to broadcast it.
_SHAPERS = {"unsqueeze", "expand_dims", "newaxis", "view", "reshape", "T", "t", "transpose"}
_SIZE = r"size \(torch.Size\(\[([\d, ]*)\]\)\)"
_TORCH_WARNING = f"Using a target {_SIZE} that is different to the input {_SIZE}"


class Broadcasts:
    def __init__(self, project: Project) -> None:
        self.first: Optional[Message] = None
        self._project = project
        self._left: Any = None
        setattr(builtins, _NAME, self)
        show = warnings.showwarning

        def show_or_note(message: Any, *values: Any, **keywords: Any) -> None:
            found = re.match(_TORCH_WARNING, str(message))
            if found is None:
                show(message, *values, **keywords)
            else:
                self._note(*([int(size) for size in re.findall(r"\d+", found.group(at))] for at in (2, 1)))

        warnings.showwarning = show_or_note

    def begin(self) -> None:
        self.first = None
        if "torch" in sys.modules:
            warnings.filterwarnings("always", "Using a target size")  # whatever the program silences

    def plan(self, tree: ast.Module) -> Callable[[], None]:
        """Finds differences such as `prediction - target`. Returns the function that makes them report their shapes."""
        differences = [node for node in _walk(tree) if isinstance(node, ast.BinOp) and _is_error_term(node)]

        def apply() -> None:
            for node in differences:
                node.left, node.right = _through("left", node.left), _through("right", node.right)

        return apply

    def left(self, value: Any) -> Any:
        self._left = value
        return value

    def right(self, value: Any) -> Any:
        left, self._left = self._left, None
        if framework_of(left) and framework_of(value):
            shapes = [list(side.shape) for side in (left, value)]
            if all(type(size) is int for shape in shapes for size in shape):
                self._note(*shapes)
        return value

    def _note(self, one: List[int], other: List[int]) -> None:
        pairs = list(itertools.zip_longest(reversed(one), reversed(other), fillvalue=1))
        if self.first or not (any(a == 1 < b for a, b in pairs) and any(b == 1 < a for a, b in pairs)):
            return
        for frame, line in traceback.walk_stack(sys._getframe(1)):
            file = self._project.name_of(frame.f_code.co_filename)
            if file and all(a == b or 1 in (a, b) for a, b in pairs):
                shapes = [one, other, [max(pair) for pair in reversed(pairs)]]
                self.first = {"file": file, "line": line, "function": frame.f_code.co_name, "shapes": shapes}
                return


def _walk(node: ast.AST) -> Any:
    if not syntax.is_compiled(node):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _walk(child)


def _is_error_term(node: ast.BinOp) -> bool:
    if not isinstance(node.op, ast.Sub):
        return False
    words: List[List[str]] = []
    for side in (node.left, node.right):
        parts = list(ast.walk(side))
        words.append([getattr(part, "id", None) or getattr(part, "attr", "") for part in parts])
        if _SHAPERS.intersection(words[-1]) or any(syntax.literal(part) is None for part in parts):
            return False
    is_target = [any(_TARGET.search(word.lower()) for word in side) for side in words]
    is_prediction = [any(_PREDICTION.search(word.lower()) for word in side) for side in words]
    return (is_prediction[0] and is_target[1]) or (is_target[0] and is_prediction[1])


def _through(method: str, value: Any) -> Any:
    call = ast.Call(ast.Attribute(ast.Name(_NAME, ast.Load()), method, ast.Load()), [value], [])
    for node in (call, call.func, getattr(call.func, "value")):
        ast.copy_location(node, value)
    return call
