"""The rewrite that measures coverage changes nothing that a program can see."""

import ast
import inspect
import textwrap
import traceback

import pytest
from mlassay.runner import probes

# Each program says what it sees by calling `log`. A `Loud` value logs each test of its truth.
PROGRAMS = {
    "conditions": """
        for n in range(3):
            if n == 0: log("zero")
            elif n == 1: log("one")
            else: log("many")
            log("odd" if n % 2 else 0)
    """,
    "loops": """
        for limit in (0, 2, 9):
            n = 0
            while n < limit:
                n += 1
                if n == 5: break
            else:
                log("ran out")
            for m in range(limit):
                if m % 2: continue
                if m == 4: break
            log(n)
    """,
    "operands_keep_their_values_and_order": """
        for a in (0, "", None, 3):
            log(a or log("second") or [], a and log("second") and 1, not (a and a or a))
    """,
    "truth_is_tested_as_often": """
        for a in (Loud(True), Loud(False)):
            for b in (Loud(True), Loud(False)):
                if a and b: log("both")
                if not (a or b): log("neither")
                if (a if b else b): log("chosen")
                x = a and b
                y = a if b else b
                z = [a for _ in range(2)]
    """,
    "truth_is_tested_as_often_in_nested_operators": """
        for a in (Loud(True), Loud(False)):
            for b in (Loud(True), Loud(False)):
                x = a and (b or a) and b
                y = a or b and a
    """,
    "comprehensions": """
        log([n for n in range(4) if n % 2], {n or 9 for n in range(2)}, {n: n and 1 for n in range(2)})
        lazy = (log(n) for n in range(2))
        log("before", list(lazy), [last := n for n in range(3)], last)
    """,
    "handlers": """
        for value in (0, None, 1):
            try:
                1 / value
            except ZeroDivisionError as error:
                log(str(error))
            except TypeError:
                log("type")
            else:
                log("fine")
            finally:
                log("always")
    """,
    "classes_and_docstrings": """
        class Base:
            "base"
            if log("body") is None:
                "not a docstring"
                __hidden = 1
            def f(self, x=0 or 2):
                "method"
                return self.__hidden if x else None
        log(Base.__doc__, Base.f.__doc__, Base().f(), sorted(vars(Base)), sorted(vars(Base.f)))
    """,
    "local_names": """
        def f(x):
            if x:
                y = 1
            return sorted(locals())
        log(f(0), f(1), sorted(name for name in globals() if name != "__builtins__"))
    """,
    "generators_and_coroutines": """
        import asyncio
        def echo():
            got = (yield 1) or (yield 2)
            yield got if got else (yield 3)
        log(list(echo()))
        async def numbers():
            yield 1
        async def main():
            async for n in numbers():
                log(n and await asyncio.sleep(0, "slept"))
            return [n async for n in numbers()]
        log(asyncio.run(main()))
    """,
    "patterns": """
        for value in (1, [2, 3], "x"):
            match value:
                case 1: log("one")
                case [a, b] if a and b: log(a, b)
                case _: log("other")
    """,
    "annotations_read_as_text": """
        from __future__ import annotations
        def f(x: int if 1 else str) -> int or None:
            return x or 1
        y: int or str = 1
        log(f.__annotations__, __annotations__, f(0))
    """,
    "lines_of_errors": """
        def f(x):
            if x:
                return [
                    x and
                    1 / (x - 1)
                    for _ in range(1)
                ]
        f(1)
    """,
}


def run(source, first_number=None):
    """What the program logged and raised, and the probes that it hit."""
    events, hits = [], []

    class Loud:
        def __init__(self, truth):
            self.truth = truth

        def __bool__(self):
            events.append(("tested", self.truth))
            return self.truth

    tree = ast.parse(textwrap.dedent(source))
    if first_number is not None:
        probes.insert(tree, first_number)
    builtins = {**__builtins__, probes.HIT: hits.append, "log": lambda *values: events.append(values), "Loud": Loud}
    try:
        exec(compile(tree, "<program>", "exec"), {"__builtins__": builtins, "__name__": "program"})
    except ZeroDivisionError as error:
        events += [(f.name, f.lineno, f.colno, f.end_colno) for f in traceback.extract_tb(error.__traceback__)]
    return events, hits


@pytest.mark.parametrize("name", PROGRAMS)
def test_behaviour_is_unchanged(name):
    plain, _ = run(PROGRAMS[name])
    probed, hits = run(PROGRAMS[name], 0)
    assert plain and hits
    assert probed == plain


def test_probes_are_numbered_in_the_order_in_which_they_are_found():
    source = "for n in [1]:\n    if n:\n        pass\n"
    found = [(probe.node.lineno, probe.field) for probe in probes.find(ast.parse(source))]
    assert [found[number - 100] for number in run(source, 100)[1]] == [(1, "body"), (2, "body"), (1, "orelse")]


@pytest.mark.parametrize(
    ("source", "branches"),
    [
        ("if a: pass", 2),
        ("x = a if b else c", 2),
        ("while a: pass", 2),
        ("match a:\n case 1: pass\n case 2: pass\n case _: pass", 3),
        ("while True: pass", 0),
        ("if __name__ == '__main__': pass", 0),
        ("if typing.TYPE_CHECKING: pass", 0),
        ("x = a and b", 0),
        ("@numba.njit(cache=True)\ndef f(a):\n if a: pass", 0),
    ],
)
def test_what_counts_as_a_branch(source, branches):
    assert sum(probe.is_branch for probe in probes.find(ast.parse(source))) == branches


@pytest.mark.parametrize("module", [ast, inspect, textwrap, traceback], ids=lambda module: module.__name__)
def test_large_modules_still_compile_with_the_same_names(module):
    def names(tree):
        return set(compile(tree, "<module>", "exec").co_names) - {probes.HIT}

    tree = ast.parse(inspect.getsource(module))
    before, expected = names(tree), len(list(probes.find(tree)))
    assert probes.insert(tree, 0) == expected > 0
    assert names(tree) == before
