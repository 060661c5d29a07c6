"""What a user of `mlassay lsp` sees: lenses, findings, hovers and fixes, also while they edit."""

import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from conftest import Project
from lsp_client import CAPABLE, SETTINGS, Client, Refused
from pet_door import CATS, MISSED, write_pet_door
from program_files import read_program
from provisions import ROOT

RATES = read_program("lsp/rates.py")
SLOW = read_program("lsp/slow.py")
DEAD = read_program("lsp/dead.py")
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@pytest.fixture
def client():
    client = Client()
    yield client
    client.stop()


@pytest.fixture
def rates(project, client):
    file = project.write("rates.py", RATES)
    client.initialize(project.path)
    client.open(file)
    return file


def within(text, where, encoding="utf-16"):
    """What an editor would underline."""
    codec, size = UNITS[encoding]
    assert where["start"]["line"] == where["end"]["line"]
    units = text.splitlines()[where["start"]["line"]].encode(codec)
    return units[size * where["start"]["character"] : size * where["end"]["character"]].decode(codec)


def messages(client):
    return [params["message"] for params in client.sent("window/showMessage")]


def test_a_lens_runs_a_test_whose_finding_is_marked_explained_and_cleared(client, rates):
    assert client.titles(rates) == {4: "Test", 8: "Test"}
    result = client.execute(client.lenses(rates)[0]["command"])
    assert (result["tested"], result["findings"]) == (1, 1)
    assert messages(client) == ["mlassay tested 1 target with 4 cases: 1 finding."]
    (mark,) = client.marks(rates)
    assert (within(RATES, mark["range"]), mark["severity"], mark["code"]) == ("6 // n", 1, "crash")
    assert mark["message"].startswith("ZeroDivisionError in share: ")
    assert client.titles(rates) == {4: "Test (1 finding)", 8: "Test"}

    hover = client.hover(rates, mark["range"]["start"])["contents"]["value"]
    assert "ZeroDivisionError" in hover and "` share(n=0) `" in hover and "@an.raises(...)" in hover
    assert client.hover(rates, {"line": 5, "character": 4}) is None

    client.save(rates, RATES.replace("    return 6", "    n += 1\n    return 6"))
    assert client.titles(rates)[4] == "Test (1 finding, edited since)"
    (again,) = client.actions(rates, client.marks(rates)[0]["range"])
    client.execute(again["command"])
    assert client.marks(rates) == []
    assert client.titles(rates)[4] == "Test (no findings in 4 cases)"


def test_the_examples_give_their_bugs(client, project):
    # What can be tested offline in accuracy/ depends on which models were downloaded before.
    left_out = shutil.ignore_patterns(".*", "__pycache__", "accuracy")
    shutil.copytree(ROOT / "examples", project.path / "examples", ignore=left_out)
    client.initialize(project.path)
    result = client.test()
    expected = project.test("--offline", "examples")
    shown = [
        (mark["code"], Path(uri).name, mark["range"]["start"]["line"] + 1)
        for uri, marks in client.diagnostics.items()
        for mark in marks
    ]
    assert sorted(shown) == [place[:3] for place in expected.places] and result["findings"] == len(shown) >= 6
    with_lens = {(Path(t["uri"]).name, t["name"]) for t in client.settle()["targets"] if t["testable"]}
    assert with_lens == {tuple(t["name"].split("::")) for t in expected.report["targets"] if t["status"] == "tested"}


def test_nothing_of_the_users_runs_until_a_test_is_asked_for(client, project):
    # The sandbox hides what a program writes, so this one shows that it ran by ending its process.
    fatal = "import os\nos._exit(3)\n"
    for shadow in ("sitecustomize", "usercustomize", "conftest", "json", "ast"):
        project.write(f"{shadow}.py", fatal)
    file = project.write("m.py", fatal + "def f():\n    return 1\n")
    client.initialize(project.path)
    client.open(file)
    client.save(file, file.read_text() + "\n")
    client.hover(file, {"line": 1, "character": 1})
    assert client.titles(file) == {2: "Test"}
    assert messages(client) == [] and not (project.path / ".mlassay").exists()
    assert client.test(file, "f")["tested"] == 0
    assert "m.py::f is blocked" in messages(client)[0] and "status 3" in messages(client)[0]
    assert client.sent("window/showMessage")[0]["type"] == 2
    assert client.titles(file) == {2: "Test (blocked)"}


@pytest.mark.parametrize("offered", [None, ["utf-8", "utf-16"], ["ebcdic", "utf-32"]])
def test_positions_count_the_negotiated_units(client, tmp_path, offered):
    project = Project(tmp_path / "pro jé#ct 100%")
    text = 'def größe():\r\n    # \u00e9\r\n    return len("😀é中") + {"😀": 1}["é"] + 1\r\n'
    file = project.write("模型 1.py", "")
    file.write_bytes(text.encode("utf-8-sig"))
    result = client.initialize(
        project.path, {**CAPABLE, "general": {"positionEncodings": offered}} if offered else CAPABLE
    )
    encoding = result["capabilities"]["positionEncoding"]
    assert encoding == next((name for name in offered or [] if name in UNITS), "utf-16")
    client.open(file)
    (lens,) = client.lenses(file)
    assert within(text, lens["range"], encoding) == "def größe():"
    client.execute(lens["command"])
    (mark,) = client.marks(file)
    assert within(text, mark["range"], encoding) == '{"😀": 1}["é"]'
    start = mark["range"]["start"]
    assert client.hover(file, start)["range"] == mark["range"]
    assert client.hover(file, {**start, "character": start["character"] - 1}) is None
    assert len(messages(client)) == 1


def test_a_file_in_another_encoding_keeps_its_findings(client, project):
    text = '# coding: cp1251\ndef f():\n    return len("кот") + 1 / 0\n'
    file = project.path / "m.py"
    file.write_bytes(text.encode("cp1251"))
    client.initialize(project.path)
    client.open(file, text)
    client.test(file, "f")
    (mark,) = client.marks(file)
    assert within(text, mark["range"]) == "1 / 0"
    assert client.titles(file) == {1: "Test (1 finding)"}


def test_an_old_python_marks_the_whole_line(client, project, bare_python):
    file = project.write("rates.py", RATES)
    client.initialize(project.path, python=str(bare_python))
    client.test(file, "share")
    assert within(RATES, client.marks(file)[0]["range"]) == ("return 6 // n" if "3.6" in str(bare_python) else "6 // n")


def test_findings_follow_edits_or_are_withdrawn(client, rates):
    client.test(rates)
    client.edit(rates, "# one\n# two\n" + RATES)
    assert client.marked_lines(rates) == [7] and sorted(client.titles(rates)) == [6, 10]
    assert client.sent("textDocument/publishDiagnostics")[-1]["version"] == 2
    assert "has changed since" in client.hover(rates, client.marks(rates)[0]["range"]["start"])["contents"]["value"]

    client.edit(rates, "", range={"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}})
    assert client.marked_lines(rates) == [6]
    client.edit(rates, RATES.replace("6 // n", "6 // (n + 1)"))
    assert client.marks(rates) == [] and client.settle()["withdrawn"] == 1
    client.edit(rates, RATES)
    assert client.marked_lines(rates) == [5]

    client.edit(rates, "\n" + RATES)
    client.notify("textDocument/didClose", textDocument={"uri": rates.as_uri()})
    client.settle()
    assert client.marked_lines(rates) == [5]
    rates.write_text("\n\n\n" + RATES)
    client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": rates.as_uri(), "type": 2}])
    client.settle()
    assert client.marked_lines(rates) == [8]
    rates.unlink()
    client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": rates.as_uri(), "type": 3}])
    assert client.settle()["targets"] == [] and client.marks(rates) == []


def test_a_half_typed_file_keeps_its_lenses_and_findings(client, rates):
    client.test(rates, "share")
    typed = 'def new(x="😀",\n'
    for length in range(len(typed)):
        client.edit(rates, typed[:length] + "\n" + RATES)
        assert client.marked_lines(rates) == [6]
    client.save(rates, typed + RATES)
    assert sorted(client.titles(rates)) == [5, 9] and client.marked_lines(rates) == [6]
    assert client.test(rates, "share")["tested"] == 0
    assert "can't be read" in messages(client)[-1] and client.marked_lines(rates) == [6]
    client.save(rates, "def new():\n    pass\n" + RATES.replace("steady", "_steady"))
    assert sorted(client.titles(rates)) == [0, 6]
    assert all(target["name"] for target in client.settle()["targets"])


def test_unsaved_changes_are_not_tested_and_the_user_is_told(client, rates):
    client.edit(rates, "\n" + RATES)
    client.test(rates, "share")
    assert "unsaved changes" in messages(client)[0]
    assert client.marked_lines(rates) == [6]


def test_a_finding_whose_line_moved_on_disk_during_the_run_is_not_guessed_at(client, project):
    file = project.write("slow.py", SLOW)
    client.initialize(project.path, arguments=["--offline", "--jobs=1"])
    running = client.start_test(file)
    client.wait_for(lambda: any("first" in p["value"].get("message", "") for p in client.sent("$/progress")))
    file.write_text("\n" + file.read_text())
    client.execute({"command": "mlassay.cancel", "arguments": []})
    assert "1 finding can't be shown" in client.result_of(running)["message"]
    assert client.marks(file) == []


@pytest.mark.parametrize("way", ["progress", "request", "lens"])
def test_a_cancelled_test_keeps_what_it_found(client, project, way):
    file = project.write("slow.py", SLOW)
    client.initialize(project.path, arguments=["--offline", "--jobs=1", "--case-time=2000"])
    client.open(file)
    running = client.start_test(file, **({"workDoneToken": 7} if way == "request" else {}))
    waiting = client.start_test(file, "second")
    (step,) = client.wait_for(lambda: [p for p in client.sent("$/progress") if p["value"]["kind"] == "report"])
    assert (step["value"]["percentage"], step["value"]["message"]) == (50, "[1/2] slow.py::first: 1 case, 1 finding")
    lens = client.lenses(file)[1]["command"]
    assert lens["title"] == "Cancel test"
    client.execute(lens)
    assert client.result_of(waiting)["message"] == "mlassay was cancelled, and tested nothing."

    if way == "request":
        assert step["token"] == 7
        client.notify("$/cancelRequest", id=running)
        with pytest.raises(Refused) as refusal:
            client.result_of(running)
        assert refusal.value.code == -32800
    else:
        if way == "progress":
            client.notify("window/workDoneProgress/cancel", token=step["token"])
        else:
            client.execute({"command": "mlassay.cancel", "arguments": [file.as_uri()]})
        assert client.result_of(running)["interrupted"]
    assert [p["value"]["kind"] for p in client.sent("$/progress") if p["token"] == step["token"]] == [
        "begin",
        "report",
        "end",
    ]
    assert client.marked_lines(file) == [3]
    assert client.titles(file)[5] == "Test"


def test_a_fix_is_an_edit_of_the_line_where_it_is_now(client, project):
    file = project.write("dead.py", DEAD)
    client.initialize(project.path)
    client.open(file)
    client.test(file)
    text = "# moved\n" + file.read_text()
    client.edit(file, text)
    (mark,) = client.marks(file)
    assert mark["code"] == "dead-branch" and within(text, mark["range"]).startswith("label.description")
    assert (
        '+        if "😀é" and label.description.lower() == "dog":'
        in client.hover(file, mark["range"]["start"])["contents"]["value"]
    )
    assert client.actions(file, mark["range"], only=["refactor"]) == []
    fix, _ = client.actions(file, mark["range"], only=["quickfix"])
    assert fix["diagnostics"] == [mark]
    (change,) = fix["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": file.as_uri(), "version": 2}
    (edit,) = change["edits"]
    fixed = text.replace(within(text, edit["range"]), edit["newText"])
    assert fixed == text.replace('"Dog"', '"dog"')

    (finding,) = client.settle()["findings"]
    client.save(file, fixed)
    with pytest.raises(Refused, match="no fix for the line as it is now"):
        client.execute({"command": "mlassay.fix", "arguments": [finding["id"]]})
    assert client.test(file)["findings"] == 0


def test_a_plain_editor_gets_only_what_it_can_take(client, project):
    file = project.write("dead.py", DEAD)
    client.initialize(None, {"workspace": {"applyEdit": True}})
    client.open(file)
    client.execute(client.lenses(file)[0]["command"])
    (mark,) = client.marks(file)
    contents = client.hover(file, mark["range"]["start"])["contents"]
    assert contents["kind"] == "plaintext" and "```" not in contents["value"] and "\\" not in contents["value"]
    client.execute(client.actions(file, mark["range"])[0])
    (applied,) = client.sent("workspace/applyEdit")
    assert '"dog"' in applied["edit"]["changes"][file.as_uri()][0]["newText"]
    assert {m["method"] for m in client.received if "method" in m} <= {
        "textDocument/publishDiagnostics",
        "window/logMessage",
        "window/showMessage",
        "workspace/applyEdit",
    }


def test_a_low_recall_names_its_pictures(client, project):
    file = write_pet_door(project)
    client.initialize(project.path)
    client.test(file, "opens")
    (finding,) = client.settle()["findings"]
    assert finding["message"].startswith(f"{CATS - MISSED} of {CATS} inputs") and "Tabby cat" in finding["diff"]
    assert [(t["verdict"], t["answer"]) for t in finding["triggers"]] == [("missed", "Tabby cat")] * MISSED
    assert all(Path(unquote(t["uri"].removeprefix("file://"))).is_file() for t in finding["triggers"])
    hover = client.hover(file, finding["range"]["start"])["contents"]["value"]
    assert f"]({finding['triggers'][0]['uri']})" in hover


def test_an_ignored_finding_is_counted_but_not_marked(client, project):
    project.write("pyproject.toml", '[tool.mlassay]\nshard = "2/2"\n')
    file = project.write("rates.py", RATES.replace("// n", "// n  # mlassay: ignore[crash]"))
    client.initialize(project.path)
    assert client.test(file, "share")["message"].endswith("no findings. Ignored or in the baseline: 1.")
    client.settle()
    assert client.marks(file) == [] and client.titles(file)[4] == "Test (no findings in 4 cases)"


def test_markup_in_a_failure_stays_text(client, project):
    file = project.write("m.py", read_program("lsp/markup_in_a_failure_stays_text.py"))
    client.initialize(project.path)
    client.test(file)
    hover = client.hover(file, client.marks(file)[0]["range"]["start"])["contents"]["value"]
    assert "````text\n'```\\x1b[31m [a](command:b) <b>'\n````" in hover
    assert "[a] (command:b)" in messages(client)[0]


def test_a_shared_bug_is_marked_once_with_its_callers_and_counts_for_each_target(client, project):
    helper = project.write("helper.py", "def _halve(n):\n    return 1 / n\n")
    file = project.write(
        "m.py", read_program("lsp/shared_bug_is_marked_once_with_its_callers_and_counts_for_each_target.py")
    )
    client.initialize(project.path)
    client.test()
    client.test(file, "b")
    (mark,) = client.marks(helper)
    (caller,) = mark["relatedInformation"]
    assert (caller["location"]["uri"], caller["location"]["range"]["start"]["line"]) == (file.as_uri(), 6)
    client.test()
    assert client.titles(file) == {2: "Test (1 finding)", 5: "Test (1 finding)"}


def test_wrong_annotations_and_settings_are_marked(client, project):
    settings = project.write("pyproject.toml", '[tool.mlassay]\ncase = 3\nformat = "text"\noutput = "report.txt"\n')
    file = project.write("m.py", RATES.replace("(n=an", "(m=an"))
    client.initialize(project.path)
    client.test(file, "share")
    assert [(m["code"], m["range"]["start"]["line"]) for m in client.marks(settings) + client.marks(file)] == [
        ("setting", 1),
        ("annotation", 3),
    ]
    assert not (project.path / "report.txt").exists()
    settings.write_text("[tool.mlassay]\ncases = 'many'\n")
    client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": settings.as_uri(), "type": 2}])
    assert "`cases` must be a whole number" in client.settle()["failures"][0]["reason"]
    assert "It failed: pyproject.toml:2" in client.test(file)["message"]


def test_a_missing_interpreter_is_named_once_and_can_be_mended(client, project):
    file = project.write("rates.py", RATES)
    client.initialize(project.path, python="/no/such/python")
    client.open(file)
    client.save(file, RATES + "\n")
    (message,) = messages(client)
    assert "/no/such/python" in message and client.lenses(file) == []
    client.notify("workspace/didChangeConfiguration", settings={"mlassay": {"arguments": "--offline"}})
    chosen = {**SETTINGS, "python": "/no/such/python", "interpreters": {project.path.as_uri(): sys.executable}}
    client.notify("workspace/didChangeConfiguration", settings={"mlassay": chosen})
    assert client.settle()["failures"] == [] and len(client.lenses(file)) == 2
    assert "a list of texts" in messages(client)[1]


def test_each_project_of_a_workspace_is_tested_once_with_its_own_settings(client, project, tmp_path):
    counted = read_program("lsp/each_project_of_a_workspace_is_tested_once_with_its_own_settings.py")
    for folder, cases in ((".", 3), ("inner", 5)):
        project.write(f"{folder}/pyproject.toml", f"[tool.mlassay]\ncases = {cases}\n")
        project.write(f"{folder}/m.py", counted)
    checks = project.write("tests/test_m.py", "def test_it():\n    assert False\n")
    link = tmp_path / "link"
    link.symlink_to(project.path)
    client.initialize(link)
    assert client.test()["message"] == "mlassay tested 2 targets with 8 cases: no findings."
    assert client.titles(link / "inner/m.py") == {2: "Test (no findings in 5 cases)"}
    assert client.lenses(link / "tests" / checks.name) == []

    other = Project(tmp_path / "other").write("rates.py", RATES)
    with pytest.raises(Refused, match="not a Python file of the workspace"):
        client.test(other)
    added, removed = ([{"uri": folder.as_uri(), "name": ""}] for folder in (other.parent, link))
    client.notify("workspace/didChangeWorkspaceFolders", event={"added": added, "removed": removed})
    assert {target["uri"] for target in client.settle()["targets"]} == {other.as_uri()}
