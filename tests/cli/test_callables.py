"""Every kind of function and method is called in the way that its own callers would."""

import pytest
from batches import batch_fixture

HEADER = """
    import abc, asyncio, contextlib, dataclasses, enum, functools, typing
    from mlassay import an
"""

PROGRAMS = {
    "every_kind_of_parameter": """
        @an.args(a=an.ints(0, 2), b=an.ints(3, 4), c=an.ints(5, 6))
        def f(a, /, b, *, c, d="kept"):
            assert a <= 2 < b <= 4 < c and d == "kept"
            return 1 / (a + b + c - 12)  # bug
        @an.args(b=an.ints(1, 2))
        def after_a_default(a="kept", b=0, /):
            assert a == "kept" and b in (1, 2)
    """,
    "star_args": """
        @an.args(first=an.bools(), rest=an.lists(an.ints(1, 3)))
        def from_list(first, scale=7, *rest):
            assert type(first) is bool and scale == 7 and set(rest) <= {1, 2, 3}
            return max(rest)  # bug
        @an.args(sizes=an.tuples(an.ints(1, 2), an.ints(3, 4)))
        def from_tuple(*sizes):
            height, width = sizes
            assert height < width
        def unconstrained(*args, **kwargs):
            assert not args and not kwargs
    """,
    "star_kwargs": """
        @an.args(options=an.dicts(an.froms(["lr", "decay"]), an.floats(0, 1)))
        def f(**options):
            assert set(options) <= {"lr", "decay"}
            return options["lr"]  # bug
        @an.args(a=an.ints(), options=an.dicts(an.texts(1, 1), an.ints()))
        def keys_never_clash_with_parameters(a, **options):
            return options.get("a", a)
    """,
    "constructor_bug_is_reported_once": """
        class Net:
            @an.args(heads=an.ints(0, 4))
            def __init__(self, heads):
                self.width = 64 // heads  # bug
            def size(self):
                return self.width
            def double(self):
                return 2 * self.width
    """,
    "methods_of_every_kind": """
        class Net:
            @an.args(depth=an.ints(0, 3))
            def __init__(self, depth):
                self.depth = depth
            @an.args(n=an.ints(0, 3))
            def method(this, n):
                return 1 / (this.depth + n - 6)  # bug
            @classmethod
            @an.args(n=an.ints(0, 3))
            def create(cls, n):
                return cls(3 // n)  # bug
            @staticmethod
            @an.args(n=an.ints(0, 3))
            def helper(n):
                return 1 / n  # bug
            @an.args(n=an.ints(0, 3))
            @classmethod
            def annotated_outside(cls, n):
                return cls(3 // n)  # bug
            @an.args(n=an.ints(0, 3))
            @staticmethod
            def static_annotated_outside(n):
                return 1 / n  # bug
            @an.args(n=an.ints(0, 3))
            def __call__(self, n):
                return 1 / n  # bug
            @an.args(n=an.ints(0, 3))
            def __mangled(self, n):
                return 1 / n  # bug
    """,
    "static_and_class_methods_need_no_instance": """
        class Net:
            def __init__(self, unknown):  # skipped
                self.unknown = unknown
            def method(self):  # skipped
                return self.unknown
            @staticmethod
            def version():
                return [][0]  # bug
            @classmethod
            def name(cls):
                return cls.__name__
    """,
    "properties": """
        class Box:
            @an.args(side=an.ints(0, 3))
            def __init__(self, side):
                self.side = side
            @property
            def inverse(self):
                return 1 / self.side  # bug
            @functools.cached_property
            def cached(self):
                return 1 / (self.side - 1)  # bug
    """,
    "property_with_a_setter": """
        class Box:
            area = 0
            @property
            def inverse(self):
                return 1 / self.area  # bug
            @inverse.setter
            @an.args(value=an.ints(0, 3))
            def inverse(self, value):
                self.side = 1 / value  # bug
    """,
    "dataclasses_and_named_tuples": """
        @an.args(width=an.ints(1, 8), heads=an.ints(0, 4))
        @dataclasses.dataclass(frozen=True)
        class Config:
            width: int
            heads: int
            tags: list = dataclasses.field(default_factory=list)
            def per_head(self):
                assert self.tags == []
                return self.width // self.heads  # bug
        @dataclasses.dataclass
        @an.args(rate=an.ints(0, 2))
        class Checked:
            rate: int
            def __post_init__(self):  # skipped
                self.period = 1 / self.rate  # bug
        @an.args(x=an.ints(0, 2))
        class Point(typing.NamedTuple):
            x: int
            def inverse(self):
                return 1 / self.x  # bug
    """,
    "classes_that_cannot_be_built_without_arguments": """
        @dataclasses.dataclass
        class Config:
            width: int
            def half(self):  # skipped
                return self.width / 2
        class Point(typing.NamedTuple):
            x: int
            def norm(self):  # skipped
                return abs(self.x)
    """,
    "inherited_constructor": """
        class Base:
            @an.args(size=an.ints(0, 3))
            def __init__(self, size):
                self.size = size
        class Child(Base):
            def inverse(self):
                return 1 / self.size  # bug
        class Fixed(Base):
            def __init__(self):
                super().__init__(5)
            def inverse(self):
                return 1 / self.size
    """,
    "nested_class_and_new": """
        class Outer:
            class Inner:
                @an.args(n=an.ints(0, 3))
                def run(self, n):
                    return 1 / n  # bug
        class Size(int):
            @an.args(value=an.ints(0, 3))
            def __new__(cls, value):
                return super().__new__(cls, value)
            def inverse(self):
                return 1 / self  # bug
    """,
    "decorated_functions": """
        def _logged(function):
            @functools.wraps(function)
            def wrapper(*args, **kwargs):
                return function(*args, **kwargs)
            return wrapper
        @_logged
        @an.args(n=an.ints(0, 3))
        def inside(n):
            return 1 / n  # bug
        @an.args(n=an.ints(0, 3))
        @_logged
        def outside(n):
            return 1 / n  # bug
        @functools.lru_cache(4)
        @an.args(n=an.ints(0, 3))
        def cached(n):
            return 1 / n  # bug
        @an.args(n=an.ints(0, 3))
        @functools.singledispatch
        def dispatched(n):
            return 1 / n  # bug
    """,
    "decorators_without_wraps": """
        def _plain(function):
            def wrapper(*args):
                return function(*args)
            return wrapper
        @_plain
        @an.args(n=an.ints(0, 3))
        def inside(n):
            return 1 / n  # bug
        @an.args(n=an.ints(0, 3))
        @_plain
        def outside(n):
            return 1 / n  # bug
    """,
    "coroutines": """
        @an.args(n=an.ints(0, 3))
        async def f(n):
            await asyncio.sleep(0)
            return 1 / n  # bug
        class Client:
            @an.args(n=an.ints(1, 3))
            @an.ensure(lambda result, n: result == [n])
            async def fetch(self, n):
                return await asyncio.gather(asyncio.sleep(0, n))
    """,
    "yield_functions_are_iterated_within_a_bound": """
        @an.args(n=an.ints(0, 3))
        def late(n):
            yield from range(5)
            yield 1 / n  # bug
        def endless():
            while True:
                yield 1
        @an.args(n=an.ints(0, 3))
        async def stream(n):
            yield 1
            await asyncio.sleep(0)
            yield 1 / n  # bug
        async def endless_stream():
            while True:
                yield 1
    """,
    "context_managers_are_entered": """
        @contextlib.contextmanager
        @an.args(n=an.ints(0, 3))
        def scope(n):
            yield 1 / n  # bug
        @contextlib.asynccontextmanager
        @an.args(n=an.ints(0, 3))
        async def connection(n):
            yield 1 / n  # bug
    """,
    "private_functions_are_tested_through_callers": """
        def _alone():  # skipped
            raise ValueError
        def _helper(n):
            return 1 / n  # bug
        def public():
            return _helper(0)
        @an.args(n=an.ints(0, 1))
        def _annotated(n):
            return 1 / n  # bug
    """,
    "overloads_give_way_to_the_last_definition": """
        @typing.overload
        def f(n: int) -> int: ...
        @typing.overload
        def f(n: str) -> str: ...
        @an.args(n=an.ints(0, 1))
        def f(n):
            return 1 / n  # bug
    """,
}

# Correct code with no annotation. Whether each method is tested or left out, none is a finding.
INNOCENT = {
    "abstract_class": """
        class Base(abc.ABC):
            @abc.abstractmethod
            def size(self): ...
            def double(self):
                return 2 * self.size()
    """,
    "informal_abstract_method": """
        class Base:
            def size(self):
                raise NotImplementedError
            def double(self):
                return 2 * self.size()
    """,
    "enumeration": """
        class Mode(enum.Enum):
            FAST = 1
            def label(self):
                return self.name.lower()
    """,
    "protocol": """
        class Sized(typing.Protocol):
            def size(self) -> int: ...
    """,
    "constructor_of_a_library": """
        import string
        class Greeting(string.Template):
            def shout(self):
                return self.template.upper()
    """,
    "inherited_dataclass_fields": """
        @dataclasses.dataclass
        class Base:
            width: int
        @dataclasses.dataclass
        class Child(Base):
            depth: int = 1
            def volume(self):
                return self.width * self.depth
    """,
    "command_line_entry": """
        import argparse
        def main():
            parser = argparse.ArgumentParser()
            parser.add_argument("data")
            return parser.parse_args()
    """,
    "mixin": """
        class SizeMixin:
            def double(self):
                return 2 * self.size
        class Box(SizeMixin):
            size = 1
    """,
    "method_that_needs_another_first": """
        class Model:
            def __init__(self):
                self.weights = None
            def fit(self):
                self.weights = [1]
            def predict(self):
                return self.weights[0]
    """,
    "global_that_is_set_up_first": """
        MODEL = None
        def load():
            global MODEL
            MODEL = [1]
        def predict():
            return MODEL[0]
    """,
    "environment_variable": """
        import os
        def key():
            return os.environ["EXAMPLE_ABSENT_KEY"]
    """,
    "command_line_argument": """
        import sys
        def main():
            return sys.argv[1]
    """,
    "missing_program": """
        import subprocess
        def convert():
            subprocess.run(["example-absent-program"], check=True)
    """,
    "variadic_that_needs_a_value": """
        def forward(*args, **kwargs):
            return round(*args, **kwargs)
    """,
    "decorator_that_supplies_an_argument": """
        def _with_rate(function):
            @functools.wraps(function)
            def wrapper(n):
                return function(0.5, n)
            return wrapper
        @_with_rate
        def scale(rate=1, n=1):
            return rate * n
    """,
    "prompt": """
        def ask():
            return input("Epochs? ")
    """,
    "definition_for_another_platform": """
        import sys
        if sys.platform == "win32":
            def drive():
                return "C:"
    """,
}


batch = batch_fixture(PROGRAMS | INNOCENT, "--cases", 40, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_callable(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", INNOCENT)
def test_no_false_alarm(batch, name):
    assert batch.findings(name) == []
    assert batch.problems(name) == []
    assert batch.targets(name)
    assert all(target["reason"] for target in batch.targets(name) if target["status"] != "tested")


def test_a_private_function_is_tested_when_named(project):
    project.write("m.py", "def _alone():\n    return 1 / 0  # bug\n\ndef other():\n    return [][0]\n")
    assert project.test("m.py::_alone").places == project.marked("m.py")
