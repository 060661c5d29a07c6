"""The runner works on the oldest and the newest Python, with nothing installed."""

import subprocess

from batches import Batch
from program_files import read_program, read_programs

PROGRAMS = read_programs("python_versions/batch")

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
    project.write("src/pkg/m.py", read_program("python_versions/annotest_and_packages.py"))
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
