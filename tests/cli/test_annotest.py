"""Programs annotated for aNNoTest run unchanged, with that tool's names and defaults."""

import pytest
from batches import batch_fixture

HEADER = """
    import datetime, functools, math, time
    from annotest import an_language as an

    class Seen(Exception):
        pass
"""

PROGRAMS = {
    "each_default_of_integers_applies_alone": """
        @an.arg("a", an.integers())
        @an.arg("b", an.integers(min_value=990))
        @an.arg("c", an.integers(max_value=3))
        def f(a, b, c):
            assert 0 <= a <= 1000 and 990 <= b <= 1000 and 0 <= c <= 3
            if a * 2 == 2000: raise Seen  # bug
    """,
    "floats_are_special_only_where_unbounded": """
        @an.arg("x", an.floats())
        def unbounded(x):
            if x != x: raise Seen  # bug
        @an.arg("x", an.floats(min_value=0))
        def half_bounded(x):
            assert x >= 0
            if math.isinf(x): raise Seen  # bug
        @an.arg("x", an.floats(min_value=0, max_value=1, exclude_min=True, width=32))
        @an.arg("y", an.floats(allow_nan=False, allow_infinity=False))
        def bounded(x, y):
            assert 0 < x <= 1 and math.isfinite(y)
    """,
    "containers": """
        @an.arg("shape", an.array_shapes(min_dims=2, min_side=10))
        @an.arg("sizes", an.integer_lists(min_len=2, min_value=20))
        @an.arg("pair", an.tuples(an.sampled([1, 2, 2**2]), an.multiple(an.integers(1, 2), an.sampled(["x"]))))
        @an.arg("table", an.dictionaries(an.sampled(["a", "b"]), an.integers(), min_size=1))
        def f(shape, sizes, pair, table):
            assert type(shape) is tuple and 2 <= len(shape) <= 4 and all(10 <= side <= 15 for side in shape)
            assert type(sizes) is list and 2 <= len(sizes) <= 4 and all(20 <= size <= 25 for size in sizes)
            assert pair[0] in (1, 2, 4) and pair[1] in (1, 2, "x") and table and set(table) <= {"a", "b"}
            if len(shape) == 4 and pair[1] == "x": raise Seen  # bug
    """,
    "arrays": """
        import numpy
        @an.arg("a", an.np_arrays())
        @an.arg("b", an.np_arrays(dtype=numpy.dtype("float32"), shape=an.array_shapes(2, 2)))
        def f(a, b):
            assert a.dtype.kind in "iuf" and 1 <= a.ndim <= 3 and b.dtype == "float32" and b.ndim == 2
            if a.dtype.kind == "f": raise Seen  # bug
            raise Seen  # bug
    """,
    "the_default_is_mixed_into_the_domain": """
        @an.arg("n", an.integers(1, 5))
        def f(n=None, other="kept"):
            assert other == "kept"
            if n in range(1, 6): raise Seen  # bug
            return n + 1  # bug
    """,
    "the_default_is_not_mixed_into_obj": """
        @an.generator()
        @an.exclude()
        @an.arg("n", an.integers(1, 3))
        def make(n):  # skipped
            return [0] * n
        @an.arg("items", an.obj(make))
        def f(items=None):
            if len(items) == 3: raise Seen  # bug
    """,
    "preconditions_see_the_module_and_numpy": """
        LIMIT = 6
        @an.arg(arg_name="shape", arg_type=an.array_shapes())
        @an.precondition("np.prod(shape) <= LIMIT")
        def f(shape):
            assert math.prod(shape) <= 6
    """,
    "deadlines": """
        @an.deadline(datetime.timedelta(milliseconds=500))
        def stuck():
            time.sleep(600)  # hang
        @an.deadline(None)
        def unlimited():
            return 1
    """,
    "cc_example_lists_tuples": """
        class Net:
            @an.arg("depth", an.integers(1, 2))
            @an.arg("name", an.sampled(["any"]))
            @an.cc_example([(10, "a"), (20, "b")])
            def __init__(self, depth, name):
                self.depth = depth
            def run(self):
                return 1 / (self.depth - 10)  # bug
            def size(self):
                return {10: "small", 20: "large"}[self.depth]
            def other(self):
                return 1 / (self.depth - 20)  # bug
    """,
    "everything_without_a_required_parameter_is_tested": """
        def public(size=0):
            return 1 / size  # bug
        def _private():
            return [][0]  # bug
        class Net:
            def _build(self):
                return self.layers  # bug
        def needs(size):  # skipped
            return size
    """,
    "a_name_that_is_no_parameter_is_a_warning": """
        @an.arg("gone", an.integers())  # warning
        @an.arg("n", an.integers(0, 1))
        def f(n):
            return 1 / n  # bug
    """,
    "a_plain_value_in_multiple_is_a_warning": """
        @an.arg("n", an.multiple(an.integers(), None))  # warning
        def f(n):
            return n + 1  # bug
    """,
    "bounds_are_expressions": """
        TOP = 4
        @functools.lru_cache(4)
        @an.arg("n", an.integers(TOP // 2, TOP))
        def f(n):
            return 1 / (n - TOP)  # bug
    """,
    "kwargs_and_keyword_only_parameters": """
        @an.arg("scale", an.integers(1, 2))
        @an.arg("kwargs", an.dictionaries(an.sampled(["name"]), an.sampled(["a"])))
        def f(*, scale, **kwargs):
            return kwargs["name"] * scale  # bug
    """,
    "the_import_is_tested_on_request": """
        an.annotest_module_test()
        RATE = 1 / 0  # bug
    """,
    "the_runners_arguments_do_not_reach_the_program": """
        import argparse
        FLAGS = argparse.ArgumentParser().parse_args()
        def f():
            return FLAGS
    """,
    "other_ways_to_import": """
        import annotest.an_language as language
        from annotest.an_language import arg, integers
        @language.arg("n", language.integers(0, 1))
        def aliased(n):
            return 1 / n  # bug
        @arg("n", integers(0, 1))
        def bare(n):
            return 1 / n  # bug
    """,
}

BROKEN = {
    "python_two": 'def f():\n    print "hello"\n',
    "missing_package": "import no_such_framework\ndef f():\n    return 1\n",
    "missing_data": "def f():\n    return open('data/train.txt').read()\n",
}


batch = batch_fixture(PROGRAMS | BROKEN, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("python_two", "python_two.py:7"), ("missing_package", "no_such_framework"), ("missing_data", "data/train.txt")],
)
def test_a_broken_file_blocks_only_itself(batch, name, reason):
    (target,) = batch.targets(name)
    assert target["status"] == "blocked" and reason in target["reason"]
    assert batch.findings(name) == []


def test_an_installed_annotest_is_not_used(project, tmp_path):
    (tmp_path / "site/annotest").mkdir(parents=True)
    (tmp_path / "site/annotest/__init__.py").write_text("raise ImportError('the real one')\n")
    project.write(
        "m.py",
        """
        from annotest import an_language as an

        @an.arg("n", an.integers())
        def f(n):
            return 1 / n  # bug
        """,
    )
    assert project.test(env={"PYTHONPATH": str(tmp_path / "site")}).places == project.marked("m.py")


def test_only_what_is_annotated_for_annotest_may_return_nan(project):
    body = """
        import numpy as np
        {}

        @an.arg("n", an.{}(0, 3))
        def share(n):
            return np.float64(n) / n  # bug
    """
    project.write("old.py", body.format("from annotest import an_language as an", "integers"))
    project.write("new.py", body.format("from mlassay import an", "ints"))
    assert project.test().places == project.marked("new.py", "non-finite")
