"""Uses a scikit-learn estimator or pipeline as its users do: fitted on one table, and then given some of its rows."""

import copy
import inspect
from types import TracebackType
from typing import Any, Callable, Dict, Iterator, List

from ..cases import tables
from ..targets.callees import Callee, is_estimator


def is_used_by(callee: Callee) -> bool:
    return callee.estimator is not None or bool(callee.receiver and is_estimator(callee.receiver.owner))


def call(callee: Callee, receiver: Any, arguments: Dict[str, Any], count: Callable[[int], None]) -> Any:
    """`count` gets the number of its parts that were fitted, also after a failure."""
    estimator = copy.deepcopy(callee.estimator) if receiver is None else receiver
    name, given = next(iter(arguments.items()))
    recipe = tables.recipe_of(given)
    training = tables.whole(recipe, _mapped_values(estimator))
    labels = [tables.labels_for(training)] if len(inspect.signature(estimator.fit).parameters) > 1 else []

    def use(table: Any) -> Any:
        given = estimator.transform(table) if callee.name == "inverse_transform" else table
        values, keywords = callee.spread({**arguments, name: given})
        return getattr(estimator, callee.name)(*values, **keywords)

    try:
        estimator.fit(training.copy(), *labels)
        result = None if callee.name == "fit" else use(training.copy())
        # One that joins rows, as into windows, may well need several.
        takes_rows_alone = _count_rows(result) == len(training)
        return use(tables.rows_of(training, recipe)) if takes_rows_alone and recipe["rows"] != "all" else result
    finally:
        count(sum(any(key.endswith("_") for key in vars(part)) for part in _parts_of(estimator)))


def _count_rows(result: Any) -> int:
    shape = [len(result)] if type(result) is list else getattr(result, "shape", ())
    return int(shape[0]) if shape else 0


def labels_held_at(steps: List[TracebackType]) -> List[str]:
    """The texts that the innermost estimator of a traceback holds in lists. They may name columns."""
    owners = [step.tb_frame.f_locals.get("self") for step in steps]
    held = [vars(owner).values() for owner in owners if is_estimator(type(owner))][-1:]
    return [item for values in held for one in values if type(one) is list for item in one if type(item) is str]


def _parts_of(value: Any, depth: int = 10) -> Iterator[Any]:
    if is_estimator(type(value)):
        yield value
        value = list(vars(value).values())
    for inner in value if isinstance(value, (list, tuple)) and depth else ():
        yield from _parts_of(inner, depth - 1)


def _mapped_values(estimator: Any) -> Dict[str, List[Any]]:
    """A step that holds names and a dictionary from texts to plain values most likely maps those columns."""
    known: Dict[str, List[Any]] = {}
    for part in _parts_of(estimator):
        held = list(vars(part).values())
        names = [name for one in held for name in (one if type(one) is list else [one]) if type(name) is str]
        for mapping in (one for one in held if type(one) is dict and one):
            if all(type(key) is str and type(value) in (int, float, str) for key, value in mapping.items()):
                known.update({name: list(mapping) for name in names if name not in mapping})
    return known
