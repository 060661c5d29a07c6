"""The rewrite that measures coverage changes nothing that a program can see."""

import ast
import inspect
import textwrap
import traceback

import pytest
from mlassay.runner.source import probes
from program_files import read_programs

# Each program says what it sees by calling `log`. A `Loud` value logs each test of its truth.
PROGRAMS = read_programs("probes/batch")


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
