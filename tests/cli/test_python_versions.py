"""The runner works on the oldest and the newest Python, with nothing installed."""

import subprocess

from batches import Batch

PROGRAMS = {
    "constraints": """
        @an.args(n=an.ints(0, 10**6), xs=an.lists(an.floats(0, 1)), d=an.dicts(an.texts(), an.froms([None, len])))
        @an.require("len(xs) < 4")
        def f(n, xs, d):
            assert len(xs) < 4
            if n == 4242 or n == -1:
                return xs[9]  # bug
    """,
    "methods": """
        class Net:
            @an.args(depth=an.ints(0, 3))
            def __init__(self, depth):
                self.depth = depth
            @property
            def inverse(self):
                return 1 / self.depth  # bug
            @classmethod
            @an.args(n=an.ints(0, 3))
            def create(cls, *, n: int):
                return cls(3 // n)  # bug
    """,
    "coroutines": """
        import asyncio
        async def f():
            await asyncio.sleep(0)
            return [][0]  # bug
        async def stream():
            yield 1
            yield [][0]  # bug
    """,
    "conditions": """
        import time
        @an.args(n=an.ints(-3, 3))
        @an.ensure(lambda result: result >= 0)  # postcondition
        def f(n):
            return n
        @an.timeout(0.5)
        def stuck():
            time.sleep(600)  # hang
    """,
    "text_beyond_ascii": """
        def größe():
            print("größe")
            return {}["größe"]  # bug
    """,
    "main_block": """
        an.module_test()
        if __name__ == "__main__":
            [][0]  # bug
    """,
    "fatal_signal": """
        import os
        def f():
            os.abort()  # bug
    """,
    "needs_numpy": """
        @an.args(a=an.np_arrays("float32", (2,)))
        def f(a):  # blocked
            return a
    """,
}

NEW_SYNTAX = """
    from mlassay import an

    type Size = int

    @an.args(n=an.ints(0, 10**6))
    def f[T](n: Undefined, /):
        match t"{n}".values:
            case (777,) if (half := n // 2):
                return [][half]  # bug
            case _:
                try:
                    return 1 / n
                except ZeroDivisionError, TypeError:
                    return None
"""


def test_programs(bare_python, tmp_path_factory):
    batch = Batch(tmp_path_factory, PROGRAMS, python=bare_python, env={"LC_ALL": "C"})
    for name in PROGRAMS:
        batch.check(name)
    assert "numpy" in batch.run.target("needs_numpy.py::f")["reason"].lower()
    assert batch.run.target("constraints.py::f")["branches"] == {"covered": 2, "total": 2}


def test_annotest_and_packages(project, bare_python):
    project.write("src/pkg/__init__.py", "ZERO = 0\n")
    project.write(
        "src/pkg/m.py",
        """
        from annotest import an_language as an
        from . import ZERO

        @an.arg("n", an.integers(1, 5))
        def f(n=ZERO):
            return 1 / n  # bug
        """,
    )
    run = project.test(python=bare_python)
    assert run.places == project.marked("src/pkg/m.py")
    assert project.run("replay", run.findings[0]["id"], "--python", bare_python).status == 1


def test_syntax_is_that_of_the_users_interpreter(project, bare_python):
    project.write("m.py", NEW_SYNTAX)
    run = project.test(python=bare_python)
    if subprocess.check_output([bare_python, "--version"], text=True).startswith("Python 3.6."):
        assert run.status == 2
        assert run.target("m.py")["status"] == "blocked" and "m.py:3" in run.target("m.py")["reason"]
    else:
        assert run.places == project.marked("m.py")
