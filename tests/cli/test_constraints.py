"""Each constraint gives only its own values, and a variety of them; each decorator means what it says.

The programs assert what must always hold, and raise on each kind of value that must turn up.
"""

import pytest
from batches import batch_fixture

HEADER = """
    import enum, math, os, struct, time
    import numpy as np
    from mlassay import an

    class Seen(Exception):
        pass
"""

CONSTRAINTS = {
    "ints_include_both_bounds": """
        @an.args(n=an.ints(-3, 2 * 20))
        def f(n):
            assert type(n) is int and -3 <= n <= 40
            if n + 3 == 0: raise Seen  # bug
            if n * 2 == 80: raise Seen  # bug
            if n % 7 == 5: raise Seen  # bug
    """,
    "ints_defaults": """
        @an.args(n=an.ints())
        def neither(n):
            assert 0 <= n <= 1000
            if n * 2 == 2000: raise Seen  # bug
        @an.args(n=an.ints(5000))
        def only_min(n):
            assert 5000 <= n <= 6000
            if n * 2 == 12000: raise Seen  # bug
        @an.args(n=an.ints(max=-5))
        def negative_max(n):
            assert -1005 <= n <= -5
            if n * 2 == -2010: raise Seen  # bug
        @an.args(n=an.ints(max=5))
        def positive_max(n):
            assert 0 <= n <= 5
    """,
    "ints_with_extreme_or_numpy_bounds": """
        @an.args(n=an.ints(-2**63 + 1, 2**63 - 1), m=an.ints(np.int64(2), np.int32(4)), one=an.ints(7, 7))
        def f(n, m, one):
            assert abs(n) < 2**63 and type(m) is int and 2 <= m <= 4 and one == 7
            if n + 1 == 2**63: raise Seen  # bug
        @an.args(n=an.ints(2**53 + 1, 2**53 + 1))
        def beyond_doubles(n):
            assert n == 2**53 + 1
    """,
    "floats_include_both_bounds": """
        @an.args(x=an.floats(-1, 2.5))
        def f(x):
            assert type(x) is float and -1 <= x <= 2.5
            if x * 2 == -2: raise Seen  # bug
            if x * 2 == 5: raise Seen  # bug
            if not x: raise Seen  # bug
            if 3 < x * 10 < 9: raise Seen  # bug
    """,
    "floats_exclude_bounds": """
        @an.args(x=an.floats(0, 1, exclude_min=True, exclude_max=True))
        def f(x):
            assert 0 < x < 1
            return math.log(x), math.log(1 - x)
    """,
    "floats_are_finite_unless_allowed": """
        @an.args(x=an.floats())
        def finite(x):
            assert math.isfinite(x)
        @an.args(x=an.floats(allow_nan=True))
        def with_nan(x):
            assert not math.isinf(x)
            if x != x: raise Seen  # bug
        @an.args(x=an.floats(min=0, allow_inf=True))
        def with_infinity(x):
            assert x >= 0
            if math.isinf(x): raise Seen  # bug
    """,
    "floats_fit_their_width": """
        @an.args(h=an.floats(width=16), s=an.floats(0.1, 0.7, width=32))
        def f(h, s):
            assert struct.unpack("e", struct.pack("e", h)) == (h,)
            assert struct.unpack("f", struct.pack("f", s)) == (s,) and 0.1 <= s <= 0.7
    """,
    "bools_are_bools": """
        @an.args(b=an.bools())
        def f(b):
            if b is True: raise Seen  # bug
            if b is False: raise Seen  # bug
            raise AssertionError
    """,
    "froms_gives_the_very_objects": """
        class Mode(enum.Enum):
            FAST = 1
        TOKEN = object()
        @an.args(x=an.froms([None, Mode.FAST, TOKEN, math.sqrt, 1, True, 1.0]))
        def f(x):
            if x is None: raise Seen  # bug
            if x is Mode.FAST: raise Seen  # bug
            if x is TOKEN: raise Seen  # bug
            if x is math.sqrt: raise Seen  # bug
            if type(x) is int: raise Seen  # bug
            if type(x) is bool: raise Seen  # bug
            if type(x) is float: raise Seen  # bug
            raise AssertionError
    """,
    "froms_takes_any_iterable": """
        @an.args(a=an.froms(range(2, 5)), b=an.froms({"x": 1}), c=an.froms(iter([4, 9])), d=an.froms({"p", "q"}))
        def f(a, b, c, d):
            assert a in (2, 3, 4) and b == "x" and c in (4, 9) and d in "pq"
            if (a, c, d) == (4, 9, "q"): raise Seen  # bug
    """,
    "froms_values_are_fresh_in_each_case": """
        @an.args(items=an.froms([[1, 2]]), n=an.ints(0, 50))
        def f(items, n):
            items.pop()
            items.pop()
    """,
    "anys_mixes_constraints_and_plain_values": """
        @an.args(x=an.anys(None, "auto", an.ints(1, 3), an.anys(an.tuples(an.bools()), [9])))
        def f(x):
            if x is None: raise Seen  # bug
            if x == "auto": raise Seen  # bug
            if x in (1, 2, 3): raise Seen  # bug
            if x in ((True,), (False,)): raise Seen  # bug
            if x == [9]: raise Seen  # bug
            raise AssertionError
    """,
    "texts_keep_their_lengths": """
        @an.args(s=an.texts(2, 5))
        def f(s):
            assert type(s) is str and 2 <= len(s) <= 5 and s.encode("utf-8")
            if len(s) == 5: raise Seen  # bug
            if not s.isascii(): raise Seen  # bug
        @an.args(s=an.texts())
        def default(s):
            assert len(s) <= 20
            return s[0]  # bug
    """,
    "tuples_and_lists": """
        @an.args(t=an.tuples(an.ints(1, 2), "same", an.bools()), empty=an.tuples())
        def fixed(t, empty):
            assert type(t) is tuple and t[0] in (1, 2) and t[1] == "same" and type(t[2]) is bool and empty == ()
        @an.args(xs=an.lists(an.ints(3, 9), min_len=1, max_len=4))
        def bounded(xs):
            assert type(xs) is list and 1 <= len(xs) <= 4 and all(3 <= x <= 9 for x in xs)
            if len(set(xs)) == 4: raise Seen  # bug
        @an.args(xs=an.lists(an.bools()))
        def default(xs):
            assert len(xs) <= 5
            return xs[0]  # bug
    """,
    "int_lists_and_shapes_have_defaults": """
        @an.args(xs=an.int_lists())
        def lists(xs):
            assert type(xs) is list and 1 <= len(xs) <= 3 and all(1 <= x <= 6 for x in xs)
            if len(xs) == 3 and max(xs) == 6: raise Seen  # bug
        @an.args(xs=an.int_lists(2, 2, -4, -3), shape=an.np_shapes(0, 2, 0, 3))
        def positional(xs, shape):
            assert len(xs) == 2 and set(xs) <= {-4, -3} and len(shape) <= 2 and all(0 <= side <= 3 for side in shape)
            if shape == (): raise Seen  # bug
            if 0 in shape: raise Seen  # bug
        @an.args(shape=an.np_shapes())
        def shapes(shape):
            assert type(shape) is tuple and 1 <= len(shape) <= 3 and all(1 <= side <= 6 for side in shape)
            if len(shape) == 3 and max(shape) == 6: raise Seen  # bug
    """,
    "dicts_keep_their_sizes": """
        @an.args(d=an.dicts(an.froms(["a", "b", "c"]), an.ints(0, 3), min_size=2))
        def f(d):
            assert type(d) is dict and 2 <= len(d) <= 3 and set(d) <= set("abc") and set(d.values()) <= {0, 1, 2, 3}
            return d["a"]  # bug
        @an.args(d=an.dicts(an.anys(an.ints(0, 2), an.bools(), an.froms([1.0])), an.bools(), min_size=3, max_size=3))
        def equal_keys_of_different_types(d):
            assert len(d) == 3
    """,
    "constraints_nest": """
        @an.args(d=an.dicts(
            an.tuples(an.ints(0, 3), an.texts(1, 1)),
            an.lists(an.anys(None, an.np_arrays("int8", an.np_shapes(1, 1)), an.int_lists()), 1, 2), 1, 2))
        def f(d):
            for (n, letter), items in d.items():
                assert 0 <= n <= 3 and len(letter) == 1 and 1 <= len(items) <= 2
                for item in items:
                    if item is None: raise Seen  # bug
                    if type(item) is list: raise Seen  # bug
                    assert item.dtype == np.int8 and item.ndim == 1
                    raise Seen  # bug
    """,
    "arrays_keep_type_shape_and_bounds": """
        @an.args(a=an.np_arrays(np.float32, (2, 3), min=0.1, max=0.7), b=an.np_arrays("uint8", (4,), min=250))
        def bounded(a, b):
            assert a.dtype == np.float32 and a.shape == (2, 3) and 0.1 <= float(a.min()) and float(a.max()) <= 0.7
            assert b.dtype == np.uint8 and b.min() >= 250
            a += 1
        @an.args(a=an.np_arrays(an.froms([bool, int, np.float16, np.dtype("int16")]), an.tuples(an.ints(0, 2), 3)))
        def any_of_some_types(a):
            assert a.dtype in (bool, int, np.float16, np.int16) and a.shape[1:] == (3,) and np.isfinite(a).all()
            if a.size == 0: raise Seen  # bug
            if a.dtype == bool: raise Seen  # bug
        @an.args(a=an.np_arrays(), scalar=an.np_arrays("float64", ()))
        def default(a, scalar):
            assert a.dtype.kind in "iuf" and 1 <= a.ndim <= 3 and np.isfinite(a).all()
            assert isinstance(scalar, np.ndarray) and scalar.shape == ()
    """,
    "an_axis_name_is_one_size": """
        @an.args(a=an.np_arrays("float32", "n 3 k"), b=an.np_arrays("float32", "k m"), m=an.ints(10, 12))
        @an.dims(n=an.ints(20, 21))
        def f(a, b, m):
            assert (a @ b).shape == (len(a), 3, m) and len(a) in (20, 21) and 1 <= len(b) <= 8
            if len(b) == 8: raise Seen  # bug
        class Layer:
            @an.args(width=an.ints(9, 30))
            def __init__(self, width):
                self.weights = np.ones((width, 2))
            @an.args(x=an.np_arrays("float64", "batch width"))
            @an.require(lambda batch: batch % 2 == 0)
            @an.ensure(lambda result, batch: result.shape == (batch, 2))
            def forward(self, x):
                assert len(x) % 2 == 0
                return x @ self.weights
    """,
    "axes_may_be_computed_or_many": """
        @an.args(a=an.np_arrays("int32", "*batch n"), b=an.np_arrays("int32", "*batch 2*n+1"))
        def f(a, b):
            assert a.shape[:-1] == b.shape[:-1] and b.shape[-1] == 2 * a.shape[-1] + 1
            if a.ndim > 2: raise Seen  # bug
    """,
    "objs_calls_generators_which_nest": """
        @an.generator
        @an.args(n=an.ints(1, 4))
        @an.require("n != 2")
        def _row(n):
            return [0] * n
        @an.generator()
        @an.args(rows=an.lists(an.objs(_row), 1, 3))
        def _table(rows, name="t"):
            return {name: rows}
        @an.args(table=an.objs(_table))
        def f(table):
            assert all(len(row) in (1, 3, 4) for row in table["t"])
            if len({len(row) for row in table["t"]}) > 1: raise Seen  # bug
    """,
    "images_are_valid_in_every_form": """
        import io
        from PIL import Image
        @an.args(path=an.images(), data=an.images("bytes"), pil=an.images("pil"), array=an.images("array"))
        def f(path, data, pil, array):
            Image.open(path).load()
            Image.open(io.BytesIO(data)).load()
            assert isinstance(pil, Image.Image) and array.dtype == np.uint8 and array.ndim == 3
    """,
    "equal_values_are_separate_objects": """
        @an.args(rows=an.lists(an.lists(an.bools(), 1, 1), 2, 2), arrays=an.lists(an.np_arrays("int8", (1,)), 2, 2))
        def f(rows, arrays):
            assert rows[0] is not rows[1] and not np.shares_memory(*arrays)
    """,
    "only_unannotated_parameters_keep_their_defaults": """
        @an.args(a=an.ints(1, 3))
        @an.arg("c", an.bools())
        def f(a=99, b="kept", c=None):
            assert a != 99 and b == "kept" and c is not None
    """,
}

DECORATORS = {
    "require_filters_cases": """
        LIMIT = 50
        @an.args(a=an.ints(1, 64), b=an.ints(1, 8))
        @an.require(lambda a, b: a % b == 0)
        @an.require("a < LIMIT and all(a != n for n in [b, scale])")
        def f(a, b, scale=4):
            assert a % b == 0 and a < 50 and a not in (b, 4)
            if b > 4: raise Seen  # bug
    """,
    "require_may_be_narrow": """
        @an.args(a=an.ints(0, 300), b=an.ints(0, 300))
        @an.require(lambda a, b: a == b)
        def f(a, b):
            assert a == b
            if a: raise Seen  # bug
    """,
    "require_sees_the_instance": """
        class Stack:
            @an.args(items=an.lists(an.ints()))
            def __init__(self, items):
                self.items = items
            @an.require(lambda self: self.items)
            def pop(self):
                return self.items.pop()
            @an.args(i=an.ints(0, 5))
            @an.require("i < len(self.items)")
            def at(self, i):
                return self.items[i]
    """,
    "raises_covers_subclasses_and_nothing_else": """
        @an.args(n=an.ints(0, 3))
        @an.raises(LookupError, Seen)
        def f(n):
            if n == 0: return {}[n]
            if n == 1: raise Seen
            return 1 / (n - 2)  # bug
    """,
    "a_constructors_raises_holds_for_its_methods": """
        class Window:
            @an.args(size=an.ints(-3, 3))
            @an.raises(ValueError)
            def __init__(self, size):
                if size < 0: raise ValueError(size)
                self.size = size
            def step(self):
                return 1 / self.size  # bug
    """,
    "timeout_makes_a_hang": """
        @an.args(n=an.ints(0, 1))
        @an.timeout(0.5)
        def stuck(n):
            time.sleep(600 * n)  # hang
        @an.args(n=an.ints(0, 3))
        @an.timeout(20)
        def quick(n):
            return n
    """,
    "ensure_is_found_at_its_own_line": """
        @an.args(n=an.ints(-5, 5))
        @an.ensure(lambda result: isinstance(result, int))
        @an.ensure(lambda result, n: result >= n)  # postcondition
        def double(n):
            return 2 * n
        @an.args(n=an.ints(-5, 5))
        @an.ensure("math.sqrt(result) < 5")  # postcondition
        def square(n):
            return n * n
        class Counter:
            count = 0
            @an.ensure(lambda self, result: self.count == result == 1)
            def add(self):
                self.count += 1
                return self.count
    """,
    "ensure_is_not_applied_to_a_refusal": """
        @an.args(n=an.ints(-3, 3))
        @an.raises(ValueError)
        @an.ensure(lambda result: result >= 0)
        def f(n):
            return math.sqrt(n)
    """,
    "a_generator_is_called_only_within_its_conditions": """
        @an.generator
        @an.args(n=an.ints(0, 3))
        @an.raises(ValueError)
        def _positive(n):
            if n == 0: raise ValueError
            return n
        @an.args(n=an.objs(_positive))
        def f(n):
            return 1 / n
    """,
    "timeout_leaves_out_the_making_of_arguments": """
        @an.generator
        def _slow():
            time.sleep(1)
        @an.args(x=an.objs(_slow))
        @an.timeout(0.5)
        def f(x):
            return x
    """,
    "exclude_covers_functions_and_classes": """
        @an.exclude
        def bare():  # skipped
            raise Seen
        @an.exclude()
        @an.args(n=an.ints())
        def called(n):  # skipped
            raise Seen
        @an.exclude
        class Whole:  # skipped
            def method(self):  # skipped
                raise Seen
    """,
    "cc_example_builds_the_instance": """
        class Model:
            @an.args(depth=an.ints(0, 3), name=an.texts())
            @an.cc_example([10, "small"])
            @an.cc_example([20, "large"])
            def __init__(self, depth, name):
                self.step = 1 / depth  # bug
                self.made = depth, name
            def run(self):
                if self.made == (10, "small"): raise Seen  # bug
                if self.made == (20, "large"): raise Seen  # bug
                raise AssertionError
    """,
    "module_test_covers_the_import": """
        an.module_test()
        RATE = {}["rate"]  # bug
    """,
    "module_test_covers_the_main_block": """
        import argparse
        an.module_test()
        if __name__ == "__main__":
            parser = argparse.ArgumentParser()
            parser.add_argument("--epochs", default="3")
            range(parser.parse_args().epochs)  # bug
    """,
    "a_script_may_exit_cleanly": """
        import sys
        an.module_test()
        if __name__ == "__main__":
            sys.exit(0)
    """,
    "the_main_block_is_otherwise_left_alone": """
        def f():
            return 1
        if __name__ == "__main__":
            raise Seen
    """,
}


batch = batch_fixture(CONSTRAINTS | DECORATORS, header=HEADER)


@pytest.mark.parametrize("name", CONSTRAINTS)
def test_constraint(batch, name):
    batch.check(name)


@pytest.mark.parametrize("name", DECORATORS)
def test_decorator(batch, name):
    batch.check(name)


def test_a_separate_file_annotates_project_code(project):
    project.write(
        "layers.py",
        """
        def pool(size):
            return 8 // size  # bug

        def stride(size):
            return [1, 2][size]  # bug

        def pad(size):
            return 8 % (size - 1)  # bug

        class Net:
            def __init__(self, depth):
                self.depth = depth

            def forward(self, x):
                return x / (self.depth - 2)  # bug
        """,
    )
    project.write(
        "checks.py",
        """
        import layers
        from layers import Net
        from mlassay import an

        an.args(size=an.ints(0, 4))(layers.pool)
        an.args(depth=an.ints(1, 3))(Net.__init__)
        an.args(x=an.floats(0, 1))(Net.forward)
        for function in (layers.stride, layers.pad):
            an.args(size=an.ints(0, 4))(function)
        """,
    )
    for selection in (".", "checks.py", "layers.py"):
        assert project.test(selection).places == project.marked("layers.py"), selection


def test_a_separate_file_annotates_an_installed_library(project):
    project.write(
        "checks.py",
        """
        import statistics
        import textwrap
        from mlassay import an

        an.args(data=an.lists(an.ints()))(statistics.median)
        an.args(text=an.texts())(textwrap.dedent)
        """,
    )
    run = project.test()
    assert [target["status"] for target in run.report["targets"]] == ["tested", "tested"]
    (finding,) = run.findings
    assert finding["exception"].endswith("StatisticsError")
    assert "data=[]" in finding["input"]
