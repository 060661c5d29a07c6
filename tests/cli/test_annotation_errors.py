"""A wrong or impossible annotation is reported with its file, line and remedy, and costs its own target only."""

import pytest
from batches import Batch
from program_files import read_programs

# The decorator on `def wrong(x=1)`, and words that the message must have.
MISTAKES = {
    "reversed_ints": ("an.args(x=an.ints(5, 1))", "swap"),
    "reversed_floats": ("an.args(x=an.floats(1, 0))", "swap"),
    "reversed_lengths": ("an.args(x=an.lists(an.bools(), 3, 2))", "swap"),
    "nothing_between_floats": ("an.args(x=an.floats(1, 1, exclude_min=True))", "widen"),
    "fractional_bound": ("an.args(x=an.ints(0, 2.5))", "`floats`"),
    "text_as_bound": ("an.args(x=an.ints('1', 5))", "number"),
    "nan_as_bound": ("an.args(x=an.floats(float('nan'), 1))", "number"),
    "huge_bound": ("an.args(x=an.ints(2**70, 2**71))", "`froms`"),
    "odd_width": ("an.args(x=an.floats(width=24))", "16, 32 or 64"),
    "negative_length": ("an.args(x=an.texts(-1, 3))", "0 or more"),
    "empty_froms": ("an.args(x=an.froms([]))", "at least one"),
    "empty_anys": ("an.args(x=an.anys())", "at least one"),
    "froms_of_one_number": ("an.args(x=an.froms(3))", "list"),
    "too_few_keys": ("an.args(x=an.dicts(an.bools(), an.ints(), min_size=3))", "lower"),
    "unhashable_keys": ("an.args(x=an.dicts(an.int_lists(), an.ints()))", "`tuples`"),
    "plain_value": ("an.args(x=3)", "froms"),
    "plain_element": ("an.args(x=an.lists(3))", "froms"),
    "constraint_not_called": ("an.args(x=an.ints)", "ints("),
    "unknown_constraint": ("an.args(x=an.intz(1, 2))", "`ints`"),
    "unknown_keyword": ("an.args(x=an.ints(low=1))", "min"),
    "unknown_decorator": ("an.requires(lambda x: x)", "`require`"),
    "constraint_as_decorator": ("an.ints(1, 2)", "an.args("),
    "decorator_not_called": ("an.args", "args("),
    "raises_not_called": ("an.raises", "raises("),
    "require_not_called": ("an.require", "require("),
    "positional_args": ("an.args(an.ints())", "args("),
    "unknown_parameter": ("an.args(xx=an.ints())", "`x`"),
    "unknown_name_in_require": ("an.require(lambda xx: xx > 0)", "`xx`"),
    "unknown_name_in_text": ("an.require('xx > 0')", "`xx`"),
    "result_in_require": ("an.require(lambda result: result)", "`result`"),
    "unparsable_require": ("an.require('x >')", "syntax"),
    "require_of_a_value": ("an.require(True)", "lambda"),
    "require_never_holds": ("an.require(lambda x: x > 5)", "require"),
    "require_always_raises": ("an.require(lambda x: x.shape)", "AttributeError"),
    "raises_of_a_value": ("an.raises('ValueError')", "exception"),
    "zero_timeout": ("an.timeout(0)", "above 0"),
    "cc_example_on_a_function": ("an.cc_example([1])", "__init__"),
    "unused_axis": ("an.dims(batch=an.ints(1, 2))", "`batch`"),
    "unknown_element_type": ("an.args(x=an.np_arrays('float33', (2,)))", "float32"),
    "negative_side": ("an.args(x=an.np_arrays('int8', (-1, 2)))", "0 or more"),
    "bounds_outside_the_type": ("an.args(x=an.np_arrays('uint8', (2,), min=300))", "widen"),
    "unreadable_axis": ("an.args(x=an.np_arrays('int8', 'a+ b'))", "a+"),
    "vast_array": ("an.args(x=an.np_arrays('int8', (10**6, 10**6)))", "lower"),
    "objs_of_a_value": ("an.args(x=an.objs(3))", "function"),
}

TEMPLATE = """
@{}  # error
def wrong(x=1):  # blocked
    return x

@an.args(n=an.ints(0, 1))
def right(n):
    return 1 / n  # bug
"""

PROGRAMS = read_programs("annotation_errors/batch")


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    programs = {name: TEMPLATE.format(decorator) for name, (decorator, _) in MISTAKES.items()}
    return Batch(tmp_path_factory, programs | PROGRAMS, "--cases", 10)


@pytest.mark.parametrize("name", MISTAKES)
def test_mistake(batch, name):
    (problem,) = batch.problems(name)
    assert MISTAKES[name][1] in problem["message"]
    if name == "vast_array":  # the size is that of the whole case, so the function is named
        assert problem["line"] in (3, 4)
    else:
        batch.check(name)


@pytest.mark.parametrize("name", PROGRAMS)
def test_place(batch, name):
    batch.check(name)


def test_a_missing_constraint_comes_with_the_annotation_to_add(batch):
    (target,) = batch.targets("a_parameter_lacks_a_constraint")
    assert "an.args(b=" in target["reason"]


def test_a_mistake_fails_the_run_and_is_printed(project):
    project.write("m.py", "from mlassay import an\n@an.args(n=an.ints(2, 1))\ndef f(n): pass\n")
    project.write("other.py", "def fine(): pass\n")
    run = project.test("--format", "text")
    assert run.status == 2
    assert "m.py:2" in run.stdout and "swap" in run.stdout


def test_a_mistake_in_a_separate_file_is_placed_there(project):
    project.write("m.py", "def f(n):\n    return n\n")
    project.write("checks.py", "import m\nfrom mlassay import an\n\nan.args(n=an.ints(2, 1))(m.f)\n")
    assert [(problem["file"], problem["line"]) for problem in project.test().report["problems"]] == [("checks.py", 4)]
