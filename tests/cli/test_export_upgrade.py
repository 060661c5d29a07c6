"""`mlassay export --upgrade` confines the plain tests that ran in pytest's own process. It needs no store."""

import pytest
from program_files import read_program
from small_shop import outcomes, run_pytest

FOLDER = "tests/found_by_mlassay"
OLD = read_program("export_upgrade/old.py")
NEW = read_program("export_upgrade/new.py")
EDITED = read_program("export_upgrade/edited.py")
MENDED = read_program("export_upgrade/mended.py")


@pytest.fixture
def mended(project):
    project.write("pyproject.toml", "")
    project.write("src/agent.py", MENDED)
    project.write("checkpoints/best.pt", "weights")
    return project


def test_old_tests_keep_their_meaning_and_do_no_harm(mended):
    old = mended.write(f"{FOLDER}/test_replay_0123abcd.py", OLD)
    edited = mended.path / FOLDER / "test_edited.py"
    edited.write_bytes(b"\xef\xbb\xbf" + EDITED.replace("\n", "\r\n").encode())
    done = mended.run("export", "--upgrade", cwd=mended.path / "src")
    assert done.status == 0 and "Confined the tests of 2 files." in done.stdout, done.stderr
    assert old.read_text() == NEW
    assert edited.read_bytes().startswith(b"\xef\xbb\xbf") and b"\n" not in edited.read_bytes().replace(b"\r\n", b"")
    assert list(outcomes(run_pytest(mended.path)).values()) == ["PASSED"] * 3
    mended.write("src/agent.py", MENDED.replace("return steps", "return stepz"))
    assert sorted(outcomes(run_pytest(mended.path)).values()) == ["FAILED", "FAILED", "PASSED"]
    assert (mended.path / "checkpoints/best.pt").exists()
    assert "in the sandbox already" in mended.run("export", "--upgrade").stdout and old.read_text() == NEW


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n\n\ndef", "\nSTEPS = replay(1)\n\n\ndef", "line 10 is not one that mlassay wrote"),
        ("name_error()", "name_error(tmp_path)", "takes parameters"),
        ("import replay", "import *", "imports `*`"),
        ("def test", "@pytest.mark.skipif(replay(1), reason='')\ndef test", "would use `replay` outside"),
        ("parents[2]", "parents[3]", "outside the project"),
        ("seed(7)", "seed((7)", "does not end"),
    ],
)
def test_a_file_that_cannot_be_made_safe_is_named_and_left_whole(mended, old, new, cause):
    file = mended.write(f"{FOLDER}/test_odd.py", OLD.replace(old, new))
    other = mended.write(f"{FOLDER}/test_usual.py", OLD)
    done = mended.run("export", "--upgrade")
    assert done.status == 2 and "test_odd.py still runs outside the sandbox" in done.stderr and cause in done.stderr
    assert (file.read_text(), other.read_text()) == (OLD.replace(old, new), NEW)


def test_the_users_own_tests_are_left_alone(mended):
    own = mended.write("tests/mine/test_own.py", EDITED)
    old = mended.write("tests/mine/test_replay_0123abcd.py", OLD)
    assert mended.run("export", "--upgrade", "--output", "tests/mine").status == 0
    assert (own.read_text(), old.read_text()) == (EDITED, NEW)


def test_an_export_names_the_upgrade_until_it_is_made(mended):
    mended.write(f"{FOLDER}/test_replay_0123abcd.py", OLD)
    mended.write("app.py", "def one():\n    return 1\n")
    mended.test("app.py")
    assert "`mlassay export --upgrade`" in mended.run("export").stdout
    mended.run("export", "--upgrade")
    assert "--upgrade" not in mended.run("export").stdout


def test_a_missing_folder_is_an_error(mended):
    done = mended.run("export", "--upgrade")
    assert done.status == 2 and "--output" in done.stderr
