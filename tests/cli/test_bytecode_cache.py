"""The runner and the libraries are compiled once, into mlassay's cache."""

import pytest


@pytest.fixture
def library(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/rates.py").write_text("RATE = 1\n")
    return tmp_path / "site/rates.py"


@pytest.fixture
def run(project, library, bare_python, tmp_path):
    project.write("app.py", "import rates\n\ndef share():\n    return 1 / rates.RATE  # bug\n")
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONPATH": str(library.parent), "PYTHONDONTWRITEBYTECODE": "1"}
    return lambda: project.test("--jobs", 1, python=bare_python, env=env)


def compiled(folder):
    return {file: file.stat().st_ino for file in folder.rglob("*.pyc")}


def test_a_second_run_compiles_only_what_changed(project, run, library, tmp_path):
    assert run().target("share")["status"] == "tested"
    first = compiled(tmp_path / "cache")
    names = {file.name.split(".")[0] for file in first}
    assert {"execution", "rates"} <= names and "app" not in names
    assert compiled(tmp_path) == first

    library.write_text("RATE = 0.0\n")
    assert run().places == project.marked("app.py")
    second = compiled(tmp_path / "cache")
    assert [file.name.split(".")[0] for file in first if second[file] != first[file]] == ["rates"]
