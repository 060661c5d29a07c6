"""What can't be run stops only its own targets, with a reason, and is never reported as a bug."""

import pytest
from program_files import read_program

SOUND = read_program("blocked/sound.py")
TARGET = "\ndef main():\n    return 1\n"

BROKEN_FILES = {
    "syntax": ("def main(:\n    pass\n", "app.py:1"),
    "indentation": ("def main():\n    a = 1\n      b = 2\n", "app.py:3"),
    "Python 2": ("def main():\n    print 'hello'\n", "Python 2"),
    "null byte": ("def main():\n    pass\n\0", "null"),
    "too large": ("# padding\n" * 600_000 + TARGET, "5 MB"),
    "too deep": ("x = " + "(" * 5000 + ")" * 5000 + TARGET, ""),
    "package at import": ("import absent_package\n" + TARGET, "absent_package"),
    "package in the call": ("def main():\n    import absent_package.inner\n", "absent_package"),
    "data at import": ("rows = open('data/train.csv').read()\n" + TARGET, "data/train.csv"),
    "data in the call": ("def main():\n    return open('data/train.csv').read()\n", "data/train.csv"),
    "data folder": ("import glob\n\ndef main():\n    return glob.glob('pictures/*.png')[0]\n", "pictures"),
    "variable at import": ("import os\nKEY = os.environ['ABSENT_VARIABLE']\n" + TARGET, "ABSENT_VARIABLE"),
    "variable in the call": ("import os\n\ndef main():\n    return os.environ['ABSENT_VARIABLE']\n", "ABSENT_VARIABLE"),
    "exception at import": ("x = 1\ny = 1 / 0\n" + TARGET, "app.py:2"),
    "segfault at import": ("import ctypes\nctypes.string_at(0)\n" + TARGET, "SIGSEGV at app.py:2"),
    "exit at import": ("import sys\nsys.exit(3)\n" + TARGET, "status 3"),
    "clean exit at import": ("import sys\nsys.exit()\n" + TARGET, "app.py:2"),
    "standard input": ("def main():\n    return int(input())\n", "standard input"),
    "sys.argv": ("import sys\n\ndef main():\n    return sys.argv[1]\n", "command-line"),
    "argparse": (
        read_program("blocked/broken_files/argparse.py") + TARGET,
        "command-line",
    ),
}


def assert_only_app_is_blocked(run, words):
    assert (run.status, run.findings) == (0, [])
    (blocked,) = [target for target in run.report["targets"] if target["name"].startswith("app.py")]
    assert blocked["status"] == "blocked"
    assert blocked["reason"]
    assert words in blocked["reason"]
    assert run.target("sound")["status"] == "tested"


@pytest.mark.parametrize("name", BROKEN_FILES)
def test_a_broken_file_blocks_only_its_own_targets(project, name):
    source, words = BROKEN_FILES[name]
    project.write("app.py", source)
    project.write("other.py", SOUND)
    assert_only_app_is_blocked(project.test(), words)


@pytest.mark.parametrize("name", ["Python 2", "package at import", "variable in the call"])
def test_the_reason_is_the_same_on_every_python(project, bare_python, name):
    source, words = BROKEN_FILES[name]
    project.write("app.py", source)
    project.write("other.py", SOUND)
    assert_only_app_is_blocked(project.test(python=bare_python), words)


def test_a_file_that_is_not_text_blocks_only_itself(project):
    (project.path / "app.py").write_bytes(b"def main():\n    return '\xff\xfe'\n")
    project.write("other.py", SOUND)
    assert_only_app_is_blocked(project.test(), "utf-8")


def test_an_import_that_never_ends_stops_only_its_own_targets(project):
    project.write("app.py", "import time\ntime.sleep(1000)\n" + TARGET)
    project.write("other.py", SOUND)
    run = project.test("--time", 4, "--jobs", 2)
    assert (run.status, run.findings, run.target("sound")["status"]) == (0, [], "tested")
    assert "during its import" in run.target("main")["reason"]


def test_the_importer_of_a_broken_file_is_told_which_file(project):
    project.write("app.py", "import helper\n" + TARGET)
    project.write("helper.py", "def help(:\n")
    project.write("other.py", SOUND)
    assert_only_app_is_blocked(project.test(), "helper.py")


def test_a_variable_that_is_set_reaches_the_program(project):
    project.write("app.py", BROKEN_FILES["variable at import"][0])
    assert project.test(env={"ABSENT_VARIABLE": "1"}).target("main")["status"] == "tested"


def test_a_missing_file_on_one_branch_hides_no_bug_on_another(project):
    project.write("app.py", read_program("blocked/missing_file_on_one_branch_hides_no_bug_on_another.py"))
    run = project.test()
    assert run.places == project.marked("app.py")
    assert "weights.bin" in run.target("build")["reason"]


@pytest.mark.parametrize(
    "source",
    [None, "", "def main(:\n", "import absent_package\n" + TARGET, "def _private():\n    pass\n"],
    ids=["no file", "empty file", "syntax", "package", "private"],
)
def test_nothing_to_test_is_exit_2(project, source):
    if source is not None:
        project.write("app.py", source)
    run = project.run("test")
    assert run.status == 2
    assert "Nothing could be tested" in run.stdout


REFUSALS = read_program("blocked/refusals.py")


def test_unannotated_code_that_refuses_on_purpose_is_no_alarm(project):
    project.write("app.py", REFUSALS)
    project.write("other.py", SOUND)
    run = project.test()
    assert (run.status, run.places) == (0, [])
    for name in ("not_ready", "needs_setup", "usage", "pick", "Model.predict", "Model.centre"):
        assert run.target(name)["status"] != "tested"
        assert run.target(name)["reason"]


def test_a_real_bug_in_unannotated_code_is_reported(project):
    project.write("app.py", read_program("blocked/real_bug_in_unannotated_code_is_reported.py"))
    assert project.test().places == project.marked("app.py")
