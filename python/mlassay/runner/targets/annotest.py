"""Stands in for `annotest.an_language`: aNNoTest's names and defaults, in the terms of `mlassay.an`."""

from typing import Any

from ... import an

generator = an.generator
exclude = an.exclude
tuples = an.tuples


def integers(min_value: Any = None, max_value: Any = None) -> an.Constraint:
    return an.ints(0 if min_value is None else min_value, 1000 if max_value is None else max_value)


def floats(
    min_value: Any = None,
    max_value: Any = None,
    allow_nan: Any = None,
    allow_infinity: Any = None,
    width: int = 64,
    exclude_min: bool = False,
    exclude_max: bool = False,
) -> an.Constraint:
    open_sides = (min_value is None) + (max_value is None)
    return an.floats(
        min_value,
        max_value,
        exclude_min=exclude_min,
        exclude_max=exclude_max,
        allow_nan=open_sides == 2 if allow_nan is None else allow_nan,
        allow_inf=open_sides > 0 if allow_infinity is None else allow_infinity,
        width=width,
    )


def sampled(elements: Any) -> an.Constraint:
    return an.froms(elements)


def array_shapes(min_dims: int = 1, max_dims: Any = None, min_side: int = 1, max_side: Any = None) -> an.Constraint:
    return an.np_shapes(min_dims, max_dims, min_side, max_side)


def np_arrays(dtype: Any = None, shape: Any = None) -> an.Constraint:
    return an.np_arrays(dtype, shape)


def multiple(*members: object) -> an.Constraint:
    union = an.anys(*members)
    if not all(isinstance(member, an.Constraint) for member in members):
        union.fields["warning"] = "`multiple` takes constraints: a plain value is taken as `sampled([value])`"
    return union


def dictionaries(keys: Any, values: Any, min_size: int = 0, max_size: Any = None) -> an.Constraint:
    return an.dicts(keys, values, min_size, max_size)


def integer_lists(min_len: int = 1, max_len: Any = None, min_value: int = 1, max_value: Any = None) -> an.Constraint:
    return an.int_lists(min_len, max_len, min_value, max_value)


def obj(generator: Any) -> an.Constraint:
    return an.objs(generator)


def arg(arg_name: str, arg_type: Any) -> an.Annotation:
    return an.Annotation("args", constraints={arg_name: arg_type}, annotest=True)


def precondition(predicate: str) -> an.Annotation:
    return an.Annotation("require", predicate=predicate, annotest=True)


def deadline(time: Any = None) -> an.Annotation:
    if time is None:
        return an.Annotation("no_timeout")
    return an.timeout(time / 1000 if isinstance(time, (int, float)) else time)


def cc_example(elements: Any) -> an.Annotation:
    examples = [example if isinstance(example, (tuple, list)) else (example,) for example in elements]
    return an.Annotation("cc_example", examples=examples)


def annotest_module_test() -> None:
    """The outline finds this call, so it has nothing to do."""
