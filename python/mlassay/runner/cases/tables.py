"""Made-up data frames. `src/inputs/tables.h` says what a recipe holds."""

import collections
import importlib
from typing import Any, Callable, Deque, Dict, List, Tuple

from ..base.channel import Message
from . import data_files

_ROWS = 24
_FAR = 100
_WORDS = ["red", "green", "blue"]


def _one_of(values: List[Any], place: int) -> Any:
    """The first is the most frequent, as some steps need one to be."""
    return values[place % len(values) if place < _ROWS * 3 // 4 else 0]


_SORTS: Dict[str, Callable[[int], Any]] = {
    "amount": lambda place: 1.5 + place * 0.75,
    "count": lambda place: place % 2,
    "word": lambda place: _one_of(_WORDS, place),
    "sentence": lambda place: f"The {_one_of(_WORDS, place)} one is number {place}.",
    "date": lambda place: importlib.import_module("pandas").Timestamp(2020, 1 + place % 12, 1 + place),
    "file": lambda place: data_files.path_for(f"table/{place % 4}.jpg"),
}

_built: Deque[Tuple[Any, Message]] = collections.deque(maxlen=8)  # the last tables, with their recipes


def build(recipe: Message) -> Any:
    table = rows_of(whole(recipe, {}), recipe)
    _built.append((table, recipe))
    return table


def recipe_of(value: Any) -> Message:
    return next(recipe for table, recipe in _built if table is value)


def whole(recipe: Message, known_values: Dict[str, List[Any]]) -> Any:
    """All the rows. A column with `known_values` takes those, whatever its sort."""
    numpy = importlib.import_module("numpy")
    columns: Dict[str, List[Any]] = {}
    # Each column is shuffled in a way of its own, so that no two are alike.
    for number, (name, sort) in enumerate(recipe["columns"].items()):
        places, known = numpy.random.RandomState(number).permutation(_ROWS).tolist(), known_values.get(name)
        columns[name] = [_one_of(known, place) if known else _SORTS[sort](place) for place in places]
    if recipe["is_array"]:
        array = numpy.array(list(columns.values())).T
        return array[:, 0] if len(columns) == 1 else array
    return importlib.import_module("pandas").DataFrame(columns)


def rows_of(table: Any, recipe: Message) -> Any:
    if recipe["rows"] == "far":
        return _far_from(table)
    return table[{"all": slice(None), "one": slice(1), "later": slice(_ROWS // 2, None)}[recipe["rows"]]].copy()


def _far_from(table: Any) -> Any:
    """Its amounts are a hundred times those that an estimator is fitted on."""
    if not hasattr(table, "columns"):
        return table * _FAR if table.dtype.kind == "f" else table.copy()
    return table.assign(**{name: table[name] * _FAR for name in table.columns if table[name].dtype.kind == "f"})


def labels_for(table: Any) -> Any:
    """They suit a classifier and a regressor alike."""
    labels = importlib.import_module("numpy").arange(len(table)) % 2
    return importlib.import_module("pandas").Series(labels, name="target") if hasattr(table, "columns") else labels
