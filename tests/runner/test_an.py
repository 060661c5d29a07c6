"""Outside `mlassay test`, annotations cost nothing and change nothing."""

import ast
import inspect
import subprocess
import sys

import pytest
from mlassay import an


def never():
    raise AssertionError("an annotation ran its argument")


DECORATORS = {
    "args": an.args(x=an.objs(never)),
    "arg": an.arg("x", an.ints()),
    "dims": an.dims(n=an.ints(1, 2)),
    "require": an.require(never),
    "require text": an.require("not Python ("),
    "ensure": an.ensure(never),
    "raises": an.raises(ValueError),
    "timeout": an.timeout(1),
    "cc_example": an.cc_example([1]),
    "generator": an.generator,
    "generator()": an.generator(),
    "exclude": an.exclude,
    "exclude()": an.exclude(),
}


@pytest.mark.parametrize("name", DECORATORS)
def test_a_decorator_returns_its_subject_untouched(name):
    def function(x):
        return x

    class Model:
        pass

    for subject in (function, Model, len, property(function), staticmethod(function)):
        before = dict(getattr(subject, "__dict__", {}))
        assert DECORATORS[name](subject) is subject
        assert dict(getattr(subject, "__dict__", {})) == before


def test_a_constraint_does_not_consume_its_iterable():
    values = iter([1, 2])
    an.froms(values)
    assert list(values) == [1, 2]


def test_a_copy_of_the_file_works_and_imports_nothing(tmp_path):
    (tmp_path / "an.py").write_text(inspect.getsource(an))
    script = "import sys; sys.path[:] = ['.']; old = set(sys.modules); import an; print(*set(sys.modules) - old)"
    assert subprocess.check_output([sys.executable, "-I", "-S", "-c", script], cwd=tmp_path, text=True) == "an\n"


def test_the_file_is_in_the_syntax_of_the_oldest_python():
    tree = ast.parse(inspect.getsource(an), feature_version=(3, 6))
    assert not any(isinstance(node, (ast.Import, ast.ImportFrom)) for node in tree.body)
