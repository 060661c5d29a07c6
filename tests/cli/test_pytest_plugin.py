"""`pytest --mlassay`, loaded through the entry point that pyproject.toml declares."""

import tomllib

import pytest
from conftest import MLASSAY
from program_files import read_program
from provisions import ROOT
from small_shop import outcomes, run_pytest, write_shop
from twins import quick_python

EXPECTED = {
    "labels.py::is_dog": "FAILED",
    "prices.py::each": "FAILED",
    "prices.py::twice": "FAILED",
    "prices.py::sound": "PASSED",
    "staff/names.py::first": "FAILED",
    "test_own.py::test_own": "PASSED",
}


@pytest.fixture
def run(project, tmp_path):
    points = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]["pytest11"]
    record = tmp_path / "site/mlassay-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: mlassay\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[pytest11]\nmlassay = {points['mlassay']}\n")
    write_shop(project).write("test_own.py", "def test_own():\n    assert 1 + 1 == 2\n")

    def run(*arguments, options="", engine=MLASSAY):
        env = {"PYTHONPATH": f"{ROOT / 'python'}:{record.parent}", "MLASSAY": str(engine)}
        own = f"--mlassay-args=--offline --python {quick_python()} {options}"
        return run_pytest(project.path, own, *arguments, env=env)

    return run


@pytest.mark.parametrize("workers", [[], ["-n", "2"]])
def test_targets_are_items_beside_the_ordinary_tests(run, project, workers):
    project.write("broken.py", "import not_installed\ndef run():\n    return 1\n")
    done = run("--mlassay", *workers)
    assert outcomes(done) == EXPECTED, done.stdout + done.stderr
    assert "smallest input: first(names=[])" in done.stdout
    assert "1 skipped" in done.stdout and "not_installed" in done.stdout
    assert "mlassay: Ran 0 of 0 models and 1 of 1 model calls." in done.stdout


def test_an_annotated_target_that_cannot_run_fails(run, project):
    source = "from mlassay import an\n{}\n@an.args(n=an.ints(0, 1))\ndef run(n):\n    return n\n"
    project.write("parts/import_fails.py", source.format("import not_installed"))
    project.write("parts/syntax_fails.py", source.format("("))
    done = run("--mlassay", "parts")
    assert "2 failed" in done.stdout and "not_installed" in done.stdout


def test_a_session_in_which_no_model_ran_fails(run, project):
    project.write("chat/about.py", read_program("pytest_plugin/session_in_which_no_model_ran_fails.py"))
    project.write(
        "chat/ask.py", "import cohere\ndef ask(question):\n    return cohere.Client().chat(message=question)\n"
    )
    done = run("--mlassay", "chat")
    assert done.returncode == 1 and "2 passed" in done.stdout and "not run: chat/ask.py:3" in done.stdout
    assert run("--mlassay", "chat", "-k", "version").returncode == 0


def test_without_the_option_nothing_changes(run):
    assert outcomes(run()) == {"test_own.py::test_own": "PASSED"}


def test_a_named_file_is_tested_in_the_sandbox_and_never_imported_by_pytest(run, project):
    project.write(
        "script.py", read_program("pytest_plugin/named_file_is_tested_in_the_sandbox_and_never_imported_by_pytest.py")
    )
    done = run("--mlassay", "script.py::Job.run")
    assert outcomes(done) == {"script.py::Job.run": "PASSED"}, done.stdout + done.stderr
    assert not (project.path / "ran").exists()


def test_a_baseline_holds_and_a_wrong_annotation_fails(run, project):
    project.test("--offline", "--baseline", "known.json", "--update-baseline", python=quick_python())
    project.write("wrong.py", read_program("pytest_plugin/baseline_holds_and_a_wrong_annotation_fails.py"))
    done = run("--mlassay", "-m", "mlassay", "prices.py", "wrong.py", options="--baseline known.json")
    assert [name for name, outcome in outcomes(done).items() if outcome != "PASSED"] == ["wrong.py::run"]
    assert "3 passed" in done.stdout and "error[annotation]" in done.stdout


def test_a_wrong_option_or_a_missing_engine_is_a_usage_error(run, tmp_path):
    wrong, missing = run("--mlassay", options="--cases none"), run("--mlassay", engine=tmp_path / "none")
    assert wrong.returncode == missing.returncode == pytest.ExitCode.USAGE_ERROR
    assert "--cases must be" in wrong.stderr and "needs the program `mlassay`" in missing.stderr
