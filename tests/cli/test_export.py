"""Exported tests fail while their bug is there and pass once it is fixed."""

import json
import re
import shutil
import sys
import textwrap

import pytest
from conftest import Project
from mlassay.testing import StillFails, replay
from program_files import read_program
from realistic_project import OPTIONS, write_realistic
from small_shop import outcomes, run_pytest, write_shop
from twins import HEADER, fixed, quick_python

FOLDER = "tests/found_by_mlassay"

# Each has the text that its test must hold. `# fixed:` gives the line above it anew.
PLAIN = {
    "function": (
        "rate(step=0, mode=Mode.SLOW)",
        read_program("export/plain/function.py"),
    ),
    "method": (
        "instance = Box(items=make_items(n=0))",
        read_program("export/plain/method.py"),
    ),
    "stars": (
        """asyncio.run(join("\\"\\\\", *[]))""",
        read_program("export/plain/stars.py"),
    ),
    "declared": (
        "with suppress(ValueError):",
        read_program("export/plain/declared.py"),
    ),
    "hang": (
        "with time_limit(0.5):",
        read_program("export/plain/hang.py"),
    ),
    "ensure": (
        "assert math.isclose(result * 2, n)",
        read_program("export/plain/ensure.py"),
    ),
}
REPLAYED = {
    "signal": (
        "replay(",
        read_program("export/replayed/signal.py"),
    ),
    "deletes": (
        "clean(n=0)",
        read_program("export/replayed/deletes.py"),
    ),
    "answer": (
        "# label_detection answers: {}",
        """
        def best(content):
            return _labels(content)[0]  # bug
    """,
    ),
    "asks_more": (
        "replay(",
        read_program("export/replayed/asks_more.py"),
    ),
    "script": (
        "replay(",
        read_program("export/replayed/script.py"),
    ),
    "dead": (
        "assert outcome.result is True",
        """
        def is_dog(content):
            return any(name == "dog" for name in _labels(content))  # bug
            # fixed: return any(name.lower() == "dog" for name in _labels(content))
    """,
    ),
    "dead_with_stub": (
        'assert "door.open()" in outcome.lines',
        read_program("export/replayed/dead_with_stub.py"),
    ),
    "wasteful": (
        "assert outcome.requests < 2",
        """
        def counts(content):
            return len(_labels(content)), len(_labels(content))  # bug
            # fixed: return (len(_labels(content)),) * 2
    """,
    ),
}
NETWORKS = {
    "layer": (
        "model = Pool().eval()",
        read_program("export/networks/layer.py"),
    ),
    "gradient": (
        "assert_finite(x.grad)",
        read_program("export/networks/gradient.py"),
    ),
    "broadcast": (
        "replay(",
        read_program("export/networks/broadcast.py"),
    ),
    "keras": (
        "model(x, training=False)",
        read_program("export/networks/keras.py"),
    ),
    "jax": (
        "replay(",
        read_program("export/networks/jax.py"),
    ),
    "inferred": (
        "with refusal_allowed():",
        read_program("export/networks/inferred.py"),
    ),
}
FRAMEWORKS = {
    "not_finite": (
        "assert_finite(logs(p))",
        read_program("export/frameworks/not_finite.py"),
    ),
    "handler": (
        "replay(",
        read_program("export/frameworks/handler.py"),
    ),
    "chat": (
        "replay(",
        read_program("export/frameworks/chat.py"),
    ),
}


def source_of(text):
    return (HEADER if "_labels(" in text else "from mlassay import an\n") + "\n" + textwrap.dedent(text).lstrip("\n")


def exported(project):
    """The tests' files, by the module that each one's comment names."""
    texts = [file.read_text() for file in (project.path / FOLDER).glob("test_*.py")]
    return {re.search(r", at (\S+)\.py:", text)[1]: text for text in texts}


def check(project, programs, python):
    for name, (_, text) in programs.items():
        project.write(f"bug_{name}.py", source_of(text))
    project.write("precious.txt", "kept")
    found = project.test("--offline", "--cases", 40, python=python)
    done = project.run("export")
    tests = exported(project)
    assert done.status == 0 and "left out" not in done.stdout, done.stdout + done.stderr
    assert tests.keys() == {f"bug_{name}" for name in programs}, found.report["targets"]
    for name, (expected, _) in programs.items():
        assert expected in tests[f"bug_{name}"]
    for file in (project.path / FOLDER).rglob("*.*"):
        assert str(project.path).encode() not in file.read_bytes() and b"/mlassay-" not in file.read_bytes()

    # Elsewhere, as in a colleague's checkout, and with the lines moved.
    clone = Project(project.path.with_name("clone"))
    shutil.move(project.path, clone.path)
    shutil.rmtree(clone.path / ".mlassay")
    before = run_pytest(clone.path)
    assert list(outcomes(before).values()) == ["FAILED"] * len(found.findings), before.stdout
    assert "CannotReplay" not in before.stdout
    for name, (_, text) in programs.items():
        clone.write(f"bug_{name}.py", "# Fixed.\n\n" + fixed(source_of(text)))
    after = run_pytest(clone.path / "tests")
    assert list(outcomes(after).values()) == ["PASSED"] * len(found.findings), after.stdout
    assert (clone.path / "precious.txt").read_text() == "kept"
    return tests


def test_a_plain_call_reads_as_one(project):
    tests = check(project, PLAIN, quick_python())
    assert all(len(text.splitlines()) < 25 and "replay" not in text for text in tests.values())
    assert "\nfrom mlassay.testing import confined\n\n\n@confined" in tests["bug_function"]


def test_other_cases_are_replayed_with_their_answers_and_stubs(project):
    check(project, REPLAYED, quick_python())


def test_tensors_handlers_and_language_models(project):
    check(project, FRAMEWORKS, sys.executable)


def test_networks(project):
    check(project, NETWORKS, sys.executable)


def test_a_case_of_the_first_format_can_still_be_replayed(project):
    """Users have committed these. They hold whole requests and every route."""
    project.write("app.py", source_of(REPLAYED["answer"][1]))
    question = {
        "rpc": "/google.cloud.vision.v1.ImageAnnotator/BatchAnnotateImages",
        "request": {"requests": [{"features": [{"type": "LABEL_DETECTION"}]}]},
    }
    run = {
        "input": {"call": {"callee": 0, "checked": True, "axes": {}, "arguments": {"content": {"made_up": "content"}}}},
        "seed": 0,
        "asked": [{"question": question, "reply": {"answer": {"responses": [{}]}}}],
    }
    load = {
        "kind": "function",
        "module": {"file": "app.py", "name": "app", "search_path": [""]},
        "name": "best",
        "annotation_modules": [],
        "folder": "",
        "world": {"medium": "text", "collaborators": {}},
        "fixture": None,
        **dict.fromkeys(("is_network", "wants_options", "runs_networks"), False),
        "asked": [],
    }
    case = {"format": 1, "project": ".", "target": "app.py::best", "routes": "routes.json", "runs": [run], "load": load}
    case.update(may_refuse=True, timeout=None, memory=4096, usual={"flag": 0, "count": 0, "text": "Hello"})
    project.write("routes.json", json.dumps({"routes": [], "variables": {}, "constructors": {}}))
    with pytest.raises(StillFails, match="IndexError"):
        replay(project.write("case.json", json.dumps(case)))


def test_accuracy_is_tested_on_the_stored_answers(project):
    write_realistic(project).test(*OPTIONS, python=quick_python())
    assert "Wrote 3 failing tests." in project.run("export").stdout
    tests = exported(project)
    assert 'outcome.result == "open"' in tests["gate"] and ">= 15  # of 20" in tests["gate"]
    assert "overlap(positive, negative)" in tests["mood"]
    shutil.rmtree(project.path / "media")
    assert list(outcomes(run_pytest(project.path)).values()) == ["FAILED"] * 3
    project.run("fix", "--apply")
    lamp = project.path / "lamp.py"
    lamp.write_text(lamp.read_text().replace('"light" in', '"li" in'))
    assert list(outcomes(run_pytest(project.path)).values()) == ["PASSED"] * 3


def test_passing_tests_cover_the_branches_and_notice_a_change(project):
    bands = read_program("export/passing_tests_cover_the_branches_and_notice_a_change.py")
    project.write("bands.py", bands)
    project.write("pets.py", source_of('def pet(content):\n    return "dog" if "Dog" in _labels(content) else "no"\n'))
    project.test("--offline", python=quick_python())
    assert "nothing to write" in project.run("export").stdout and not (project.path / "tests").exists()
    # They may import pytest.
    assert "left out" not in project.run("export", "--passing", "--python", sys.executable).stdout
    text = "".join(file.read_text() for file in (project.path / FOLDER).glob("*.py"))
    for branch in ('band(n=123457) == "rare"', "raises(ValueError)", "approx(", "is None", '== "dog"', '== "no"'):
        assert branch in text
    assert set(outcomes(run_pytest(project.path)).values()) == {"PASSED"}
    project.write(
        "bands.py", bands.replace("rare", "odd").replace("ValueError(n)", "KeyError(n)").replace("/ 3", "/ 4")
    )
    project.write("pets.py", (project.path / "pets.py").read_text().replace('"Dog" in', '"Dog" not in'))
    unchanged = [name for name, outcome in outcomes(run_pytest(project.path)).items() if outcome == "PASSED"]
    assert len(unchanged) == text.count("is None")


def test_what_is_left_out_is_named_with_its_reason(project):
    write_shop(project)
    shadowed = read_program("export/what_is_left_out_is_named_with_its_reason.py")
    project.write("bands.py", HEADER + "\n" + shadowed)
    project.test("--offline", python=quick_python())
    for name, old, new in [("prices.py", "/ n", "* n"), ("staff/names.py", "# bug", "# mlassay: ignore[crash]")]:
        project.write(name, (project.path / name).read_text().replace(old, new))
    said = project.run("export").stdout
    assert dict(re.findall(r"left out \w+ \([\w-]+ at (\S+):\d+\): (.{18})", said)) == {
        "bands.py": "it has no suggeste",
        "prices.py": "it no longer fails",
        "staff/names.py": "a comment says to ",
    }
    assert "Wrote 1 failing test. Left out 3." in said
    project.write("labels.py", "")
    assert project.run("export", "--output", "none").status == 2
    project.write("bands.py", "")
    assert project.run("export", "--output", "none").status == 0


def test_a_second_export_changes_no_file_that_is_there(project):
    write_shop(project).test("--offline", "staff", python=quick_python())
    project.run("export", "--output", "checks")
    (file,) = (project.path / "checks").iterdir()
    file.write_text("# edited")
    project.test("--offline", "prices.py", python=quick_python())
    assert "Wrote 1 failing test. Kept 1 file." in project.run("export", "--output", "checks/").stdout
    assert file.read_text() == "# edited"


def test_modules_of_one_name_stay_apart(project):
    for folder, error in (("one", "1 / 0"), ("two", "[][0]")):
        project.write(f"{folder}/model.py", f"def run():\n    return {error}\n")
    project.test(python=quick_python())
    project.run("export")
    project.write("two/model.py", "def run():\n    return 1\n")
    results = {name.rpartition("::")[2]: outcome for name, outcome in outcomes(run_pytest(project.path)).items()}
    assert results == {"test_run_zero_division_error": "FAILED", "test_run_index_error": "PASSED"}


def test_a_case_that_no_longer_fits_does_not_pass(project):
    source = source_of(REPLAYED["answer"][1])
    project.write("app.py", source)
    project.test("--offline", python=quick_python())
    project.run("export")
    for changed, cause in [
        (source.replace("label_detection", "logo_detection"), "makes another call"),
        (source.replace("def best", "def first"), "not defined"),
        (source + "def (:", "SyntaxError"),
        (source.replace("[0]", "[:1] + typo"), "NameError"),
    ]:
        project.write("app.py", changed)
        done = run_pytest(project.path)
        assert done.returncode == 1 and cause in done.stdout
    (case,) = (project.path / FOLDER / "cases").glob("????????.json")
    case.write_text(json.dumps({**json.loads(case.read_text()), "format": 3}))
    assert "newer mlassay" in run_pytest(project.path).stdout


def test_the_oldest_and_the_newest_python_can_export(project, bare_python):
    write_shop(project).test("--offline", python=bare_python)
    assert "Wrote 3 failing tests. Run" in project.run("export").stdout


def test_export_refuses_a_folder_whose_package_pytest_would_run(project):
    project.write("shop/__init__.py", "print('at import')\n")
    project.write("tests/__init__.py", "print('at import')\n")
    project.write("shop/rates.py", "def rate():\n    return 1 / 0\n")
    assert project.test().status == 1
    refused = project.run("export", "--output", "shop/tests")
    assert (refused.status, "shop/__init__.py" in refused.stderr) == (2, True)
    assert not (project.path / "shop/tests").exists()
    assert project.run("export").status == 0


@pytest.mark.parametrize(("arguments", "cause"), [([], "run `mlassay test` first"), (["--project", "x"], "a folder")])
def test_export_needs_a_run(project, arguments, cause):
    done = project.run("export", *arguments)
    assert done.status == 2 and cause in done.stderr
