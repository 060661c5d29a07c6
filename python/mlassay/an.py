"""Annotations that say which inputs are valid.

Every decorator returns the very function that it was given, and nothing is checked or kept outside
`mlassay test`. This file imports nothing, so a project can carry a copy of it.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Mapping, Optional, Sequence, Type, TypeVar, Union

    Subject = TypeVar("Subject")
    Predicate = Union[str, Callable[..., object]]


class Term:
    """What one call in this module said: its name, and its arguments."""

    def __init__(self, kind: str, **fields: object) -> None:
        self.kind = kind
        self.fields = fields


class Constraint(Term):
    """A set of values."""


class Annotation(Term):
    """A decorator that leaves its subject as it is."""

    def __call__(self, subject: "Subject") -> "Subject":
        return subject


def froms(elements: "Iterable[object]") -> Constraint:
    """One of the given values."""
    return Constraint("froms", elements=elements)


def bools() -> Constraint:
    """False or True."""
    return Constraint("bools")


def anys(*members: object) -> Constraint:
    """A value of any of the constraints. A plain value stands for itself."""
    return Constraint("anys", members=members)


def ints(min: "Optional[int]" = None, max: "Optional[int]" = None) -> Constraint:
    """Integers, bounds included. `min` defaults to 0 (`max` - 1000 below that), `max` to `min` + 1000."""
    return Constraint("ints", min=min, max=max)


def floats(
    min: "Optional[float]" = None,
    max: "Optional[float]" = None,
    *,
    exclude_min: bool = False,
    exclude_max: bool = False,
    allow_nan: bool = False,
    allow_inf: bool = False,
    width: int = 64,
) -> Constraint:
    """Floats that `width` bits can hold, finite unless allowed otherwise."""
    return Constraint(
        "floats",
        min=min,
        max=max,
        exclude_min=exclude_min,
        exclude_max=exclude_max,
        allow_nan=allow_nan,
        allow_inf=allow_inf,
        width=width,
    )


def texts(min_len: int = 0, max_len: "Optional[int]" = None) -> Constraint:
    """Strings. `max_len` defaults to `min_len` + 20."""
    return Constraint("texts", min_len=min_len, max_len=max_len)


def images(form: str = "path") -> Constraint:
    """A valid picture, as a "path", "bytes", "pil" image or "array"."""
    return Constraint("images", form=form)


def audio(form: str = "path") -> Constraint:
    """A valid WAV sound, as a "path", "bytes" or an "array" of samples."""
    return Constraint("audio", form=form)


def tuples(*members: object) -> Constraint:
    """Tuples with one value of each constraint. A plain value stands for itself."""
    return Constraint("tuples", members=members)


def lists(element: Constraint, min_len: int = 0, max_len: "Optional[int]" = None) -> Constraint:
    """Lists. `max_len` defaults to `min_len` + 5."""
    return Constraint("lists", element=element, min_len=min_len, max_len=max_len)


def int_lists(
    min_len: int = 1, max_len: "Optional[int]" = None, min: int = 1, max: "Optional[int]" = None
) -> Constraint:
    """Lists of integers. `max_len` defaults to `min_len` + 2, and `max` to `min` + 5."""
    return Constraint("int_lists", min_len=min_len, max_len=max_len, min=min, max=max)


def dicts(keys: Constraint, values: Constraint, min_size: int = 0, max_size: "Optional[int]" = None) -> Constraint:
    """Dictionaries, also for `**kwargs`. `max_size` defaults to `min_size` + 5."""
    return Constraint("dicts", keys=keys, values=values, min_size=min_size, max_size=max_size)


def np_shapes(
    min_dims: int = 1, max_dims: "Optional[int]" = None, min_side: int = 1, max_side: "Optional[int]" = None
) -> Constraint:
    """Shape tuples. `max_dims` defaults to `min_dims` + 2, and `max_side` to `min_side` + 5."""
    return Constraint("np_shapes", min_dims=min_dims, max_dims=max_dims, min_side=min_side, max_side=max_side)


def np_arrays(
    np_type: object = None, shape: object = None, min: "Optional[float]" = None, max: "Optional[float]" = None
) -> Constraint:
    """NumPy arrays. `shape` is a tuple, a constraint, or an axis string such as "batch 3 h w"."""
    return Constraint("np_arrays", dtype=np_type, shape=shape, min=min, max=max)


def tensors(
    shape: object,
    dtype: object = "float32",
    min: "Optional[float]" = None,
    max: "Optional[float]" = None,
    framework: "Optional[str]" = None,
) -> Constraint:
    """Tensors of "torch", "tensorflow" or "jax": by default, of the one that the module uses."""
    return Constraint("tensors", shape=shape, dtype=dtype, min=min, max=max, framework=framework)


def frames(columns: "Mapping[str, object]", min_rows: int = 1, max_rows: "Optional[int]" = None) -> Constraint:
    """pandas data frames, with a constraint for the cells of each column. `max_rows` defaults to `min_rows` + 5."""
    return Constraint("frames", columns=columns, min_rows=min_rows, max_rows=max_rows)


def objs(generator: "Callable[..., object]") -> Constraint:
    """What `generator` returns. Its own parameters are annotated as usual."""
    return Constraint("objs", generator=generator)


def args(**constraints: Constraint) -> Annotation:
    """Constrains parameters by name."""
    return Annotation("args", constraints=constraints)


def arg(name: str, constraint: Constraint) -> Annotation:
    """Constrains one parameter."""
    return Annotation("args", constraints={name: constraint})


def dims(**constraints: Constraint) -> Annotation:
    """Bounds named axes, which otherwise run from 1 to 8."""
    return Annotation("dims", constraints=constraints)


def require(predicate: "Predicate") -> Annotation:
    """A precondition: a lambda over parameter and axis names, or a string holding such an expression."""
    return Annotation("require", predicate=predicate)


def ensure(predicate: "Predicate") -> Annotation:
    """A postcondition, written like a precondition. It also sees `result`."""
    return Annotation("ensure", predicate=predicate)


def raises(*exceptions: "Type[BaseException]") -> Annotation:
    """Exceptions that are proper refusals, and no bug."""
    return Annotation("raises", exceptions=exceptions)


def timeout(seconds: float) -> Annotation:
    """A call that takes longer than this hangs."""
    return Annotation("timeout", seconds=seconds)


def cc_example(arguments: "Sequence[object]") -> Annotation:
    """On a constructor: arguments to build the instance with when its methods are tested. Repeatable."""
    return Annotation("cc_example", examples=[arguments])


def generator(subject: "Any" = None) -> "Any":
    """Marks a source for `objs`."""
    mark = Annotation("generator")
    return mark if subject is None else mark(subject)


def exclude(subject: "Any" = None) -> "Any":
    """Keeps a function, or a whole class, from being tested."""
    mark = Annotation("exclude")
    return mark if subject is None else mark(subject)


def module_test() -> None:
    """At top level: test this module's import, and its `__main__` block."""


def service(answer: object) -> Annotation:
    """On a function that calls a service: under test its body doesn't run, and it returns any value of `answer`.

    A dictionary of constraints stands for a dictionary with those keys.
    """
    return Annotation("service", answer=answer)
