"""Programs annotated for aNNoTest run unchanged, with that tool's names and defaults."""

import pytest
from batches import batch_fixture
from program_files import read_program, read_programs

HEADER = read_program("annotest/header.py")

PROGRAMS = read_programs("annotest/batch")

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
    [("python_two", "python_two.py:8"), ("missing_package", "no_such_framework"), ("missing_data", "data/train.txt")],
)
def test_a_broken_file_blocks_only_itself(batch, name, reason):
    (target,) = batch.targets(name)
    assert target["status"] == "blocked" and reason in target["reason"]
    assert batch.findings(name) == []


def test_an_installed_annotest_is_not_used(project, tmp_path):
    (tmp_path / "site/annotest").mkdir(parents=True)
    (tmp_path / "site/annotest/__init__.py").write_text("raise ImportError('the real one')\n")
    project.write("m.py", read_program("annotest/installed_annotest_is_not_used.py"))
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
