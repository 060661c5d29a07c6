"""Each trainable weight gets a gradient, or has code that would use it."""

import ast
import collections
from typing import Any, Iterator, List, Optional

from ..base.channel import Message
from ..source import syntax
from . import weights
from .reading import Reader
from .specimen import Specimen, Undecided, attempt
from .tensors import held_in, own_of
from .violation import violation

# With one of these, code gets at a layer without writing its name.
_REFLECTS = {"getattr", "children", "named_children", "_modules", "__dict__", "vars"}


def applies(specimen: Specimen) -> bool:
    return specimen.is_layer and specimen.project.defines(specimen.callee.function)


def check(specimen: Specimen) -> Optional[Message]:
    if specimen.family == "flax":
        return _of_flax(specimen)
    model = specimen.model()
    if not _without_gradient(model, weights.used_by(specimen, model, is_training=False)):
        return None
    model = specimen.build()  # training changes it
    used = weights.used_by(specimen, model, is_training=False)
    if not used:
        raise Undecided  # nothing is differentiated
    used.update(weights.used_by(specimen, model, is_training=True))
    reader = Reader(specimen.project)
    family = [pair for kind in (type(model), *type(model).__subclasses__()) for pair in reader.methods_of(kind)]
    methods = [(file, one) for file, one in family if one.name not in ("__init__", "build")]
    words = {getattr(node, "id", None) or getattr(node, "attr", "") for _, one in methods for node in ast.walk(one)}
    for name in [] if words & _REFLECTS else _without_gradient(model, used):
        assignment = reader.assignment_of(type(model), name)
        reads = [(file, one, node) for file, one in methods for node in _reads(one, name)]
        if assignment is None or not all(_is_lost(one, node) for _, one, node in reads):
            continue
        place, cause = assignment[0], "no code uses it"
        if reads:
            file, method, node = reads[0]
            place, cause = {"file": file, "line": node.lineno, "function": method.name}, "this result is never used"
        return {**violation(place, f"`self.{name}` gets no gradient, as {cause}", name), "owner": specimen.name}
    return None


def _of_flax(specimen: Specimen) -> Optional[Message]:
    """Flax makes a weight only when code asks for it, so one that leads nowhere was computed with in vain."""
    model, arguments = specimen.flax(), specimen.given()
    has_choices = any(
        isinstance(one, bool) for one in (*vars(specimen.model()).values(), *specimen.settings().values())
    )
    unused = attempt(lambda: model.unused_weights(arguments))
    if any(one.name == "setup" for _, one in Reader(specimen.project).methods_of(specimen.owner)):
        unused = [path for path in unused if "/" in path]  # `setup` makes its own weights at once, for any method
    if not unused or has_choices:  # another value of a flag might return what was computed
        return None
    return violation(specimen.definition(), f"`{unused[0]}` gets no gradient, as its result is never used", unused[0])


def _without_gradient(model: Any, used: Any) -> List[str]:
    """The attributes that have trainable weights of the model's, and no gradient for any."""
    trainable = {
        id(one) for one in own_of(model) if getattr(one, "requires_grad", None) or getattr(one, "trainable", None)
    }
    holders = {}
    for name, value in weights.attributes_of(model):
        own = trainable.intersection(map(id, held_in(value)))
        holders[name] = own
    # A layer that two attributes hold may be used through either. Keras also lists each in private ones.
    is_torch = hasattr(model, "named_modules") and not hasattr(model, "get_config")
    listed = (own for name, own in holders.items() if is_torch or not name.startswith("_"))
    counts = collections.Counter(key for own in listed for key in own)
    return [name for name, own in holders.items() if own and all(key not in used and counts[key] == 1 for key in own)]


def _reads(method: Any, name: str) -> Iterator[Any]:
    return (node for node in ast.walk(method) if isinstance(node, ast.Attribute) and node.attr == name)


def _is_lost(method: Any, read: Any) -> bool:
    """Whether it is called in a statement whose result is dropped, or is overwritten before anything reads it."""
    for parent in ast.walk(method):
        block = getattr(parent, "body", None)
        for at, statement in enumerate(block if isinstance(block, list) else ()):
            value = getattr(statement, "value", None)
            if not isinstance(statement, (ast.Expr, ast.Assign)) or getattr(value, "func", None) is not read:
                continue
            if isinstance(statement, ast.Expr):
                return True
            target = statement.targets[0]
            if len(statement.targets) == 1 and isinstance(target, ast.Name):
                return _is_overwritten(target.id, block[at + 1 :]) or not _is_loaded(target.id, [method], statement)  # type: ignore[index]
    return False


def _is_loaded(name: str, nodes: List[Any], but_for: Any = None) -> bool:
    skipped = set(ast.walk(but_for)) if but_for else set()
    parts = (part for node in nodes for part in ast.walk(node) if part not in skipped)
    stores = {
        target for node in nodes for one in ast.walk(node) if isinstance(one, ast.Assign) for target in one.targets
    }
    return any(isinstance(part, ast.Name) and part.id == name and part not in stores for part in parts)


def _is_overwritten(name: str, later: List[Any]) -> bool:
    for statement in later:
        if _is_loaded(name, [statement]) or not isinstance(statement, (ast.Assign, ast.Expr, ast.AugAssign)):
            return False
        if name in map(syntax.dotted, getattr(statement, "targets", ())):
            return True
    return False
