"""A notebook is tested like a module, and its places are cells and their lines."""

import json
import re
import sys

import nbformat
import pytest
from notebook_files import EDITORS, cells_of, in_jupyter, marked, places, write
from small_shop import outcomes, run_pytest
from test_changed import commit, git
from twins import quick_python

NAME = "my studies/day 1.ipynb"
SHARE = "from mlassay import an\n\n@an.args(n=an.ints(0, 5))\ndef share(n):\n    return 10 // n  # bug"
HEAD = "class Head(nn.Module):\n    def forward(self, x):  # <é\n        return F.dropout(x, 0.2)"


def quick(project, *arguments):
    return project.test("--offline", "--cases", 30, *arguments, python=quick_python())


@pytest.mark.parametrize("editor", EDITORS)
def test_every_editors_file_reads_alike_and_magics_are_passed_over(project, editor):
    cells = cells_of("magics")
    saved = write(project, NAME, cells, editor).read_bytes()
    run = quick(project)
    assert places(run.findings) == marked(cells)
    assert {finding["file"] for finding in run.findings} == {NAME}
    assert sorted(finding["input"] for finding in run.findings) == ["pick(n=3)", "share(n=19)"]
    assert run.target("listed")["status"] == "blocked" and "did not run here" in run.target("listed")["reason"]
    assert (project.path / NAME).read_bytes() == saved


def test_python_that_looks_like_a_magic_or_a_comment_stays(project):
    prompt = 'def prompt():\n    return """Say it.\n### Response:"""'
    write(project, NAME, ["n = 8", "n //= 2", prompt, prompt, "def share():\n    return len(prompt()) / (n - 8)"])
    run = quick(project)
    assert (run.findings, run.target("share")["status"]) == ([], "tested")


def test_a_name_that_a_magic_sets_is_no_finding(project):
    cells = ["%%bigquery rows\nSELECT 1", "%%capture said\nprint(1)", "def table():\n    return rows"]
    cells += ["def output():\n    return said", "def files():\n    names = !ls\n    return names"]
    write(project, NAME, cells)
    run = quick(project)
    assert run.findings == []
    assert [run.target(name)["status"] for name in ("table", "output", "files")] == ["blocked"] * 3


def test_the_oldest_and_newest_python_read_one(project, bare_python):
    write(project, NAME, ["%cd ..", SHARE])
    assert places(project.test("--offline", python=bare_python).findings) == [(3, 5)]


def test_each_definition_is_tested_as_the_notebook_used_it(project):
    cells = cells_of("training")
    write(project, NAME, cells)
    run = project.test("--offline", "--cases", 10)
    assert run.report["reach"]["models"] == {"ran": 4, "total": 4}
    assert places(run.findings) == marked(cells)
    assert "Embedding(" in json.dumps(run.findings) and "made up" in json.dumps(run.report["stubbed"])


def test_a_cell_may_await_a_model(project):
    cells = cells_of("chat")
    write(project, NAME, cells)
    run = project.test("--offline", "--cases", 20)
    assert places(run.findings) == marked(cells)
    assert [call["name"] for call in run.report["model_calls"] if call["ran"]] == [
        f"{NAME}:cell 3:1",
        f"{NAME}:cell 6:11",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        (in_jupyter([SHARE])[:300], "cut off"),
        ("version https://git-lfs.github.com/spec/v1\n", "not JSON at `version https"),
        (
            in_jupyter([SHARE]).replace('  {\n   "cell_type": "code"', '<<<<<<< HEAD\n  {"cell_type": "code"'),
            "not JSON",
        ),
        ('{"worksheets": [], "nbformat": 3}', "IPython 2 or older"),
        ('{"cells": [{"cell_type": "code", "source": 3}]}', "cell 1 is damaged"),
        ('{"cells": [{"source": "x = 1"}]}', "its `cell_type` is null"),
        ('{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "its language is R"),
        (in_jupyter(["x = 1", "y = 2\ndef f(:\n    pass"]), "bad.ipynb:cell 3:2 can't be read"),
    ],
    ids=["empty", "cut", "pointer", "conflict", "old", "source", "type", "language", "syntax"],
)
def test_a_broken_one_names_its_cause(project, text, cause):
    project.write("bad.ipynb", text)
    run = quick(project, "bad.ipynb")
    assert run.status == 2 and cause in run.target("bad.ipynb")["reason"]


def test_every_report_has_the_cell(project):
    file = write(project, NAME, ["x = 1", SHARE])
    run = quick(project, "--shard", "1/1")
    assert f"confirmed: {NAME}:cell 3:5: ZeroDivisionError" in run.stderr
    project.write("run.json", run.stdout)
    shown = {
        form: project.run("merge", "run.json", "--format", form).stdout
        for form in ("text", "sarif", "junit", "github", "html", "json")
    }
    assert all(f"{NAME}:cell 3:5" in text for form, text in shown.items() if form != "json")
    assert json.loads(shown["json"])["findings"] == run.findings
    assert re.search(r"^5 \|     return 10 // n", shown["text"], re.MULTILINE)
    assert re.search(r"Cell 3</b>.*?<th>5</th>[^\n]*ZeroDivisionError", shown["html"], re.DOTALL)
    (line,) = [number for number, text in enumerate(file.read_text().split("\n"), 1) if "10 // n" in text]
    assert f"line={line}," in shown["github"] and f'"startLine": {line}' in shown["sarif"]
    (target,) = project.scan(python=quick_python()).report["targets"]
    assert (target["name"], target["cell"], target["line"]) == (f"{NAME}::share", 3, 4)


def test_a_finding_is_replayed_exported_and_set_aside_after_cells_are_added(project):
    write(project, NAME, [SHARE])
    (finding,) = quick(project, "--baseline", "known.json", "--update-baseline").report["baselined"]
    assert project.run("export").status == 0
    write(project, NAME, ["x = 1\ny = 2", SHARE])
    replayed = project.run("replay", finding["id"])
    assert replayed.status == 1 and f"{NAME}:cell 3:5" in replayed.stdout
    assert quick(project, NAME, "--baseline", "known.json").status == 0
    failing = run_pytest(project.path, "tests")
    assert list(outcomes(failing).values()) == ["FAILED"] and f"{NAME}:cell 3:5" in failing.stdout

    write(project, NAME, [SHARE.replace("# bug", "# mlassay: ignore[crash]")])
    assert places(quick(project, NAME).report["ignored"]) == [(2, 5)]
    write(project, NAME, [SHARE.replace("// n", "// (n + 1)")])
    assert project.run("replay", finding["id"]).status == 0
    assert list(outcomes(run_pytest(project.path, "tests")).values()) == ["PASSED"]


def test_changed_follows_a_notebook_and_what_it_imports(project):
    project.write("helpers.py", "TEN = 10\n")
    write(project, "one.ipynb", ["from helpers import TEN", SHARE])
    write(project, "two.ipynb", ["import json", SHARE])
    git(project.path, "init")
    commit(project)

    def selected():
        return [target["file"] for target in project.scan("--changed", python=quick_python()).report["targets"]]

    project.write("helpers.py", "TEN = 11\n")
    assert selected() == ["one.ipynb"]
    commit(project)
    write(project, "one.ipynb", [SHARE])
    assert selected() == ["one.ipynb"]


def test_a_fix_changes_only_its_own_cells_source(project):
    cells = ["import torch.nn.functional as F\nfrom torch import nn", HEAD, "# The same again\n" + HEAD + "\n"]
    files = [write(project, f"{editor.__name__}.ipynb", cells, editor) for editor in EDITORS]
    before = [file.read_bytes() for file in files]
    assert len(project.test("--offline", "--cases", 5).findings) == 2 * len(EDITORS)
    assert "--- a/in_colab.ipynb:cell 4\n" in project.run("fix").stdout
    assert "in_colab.ipynb:cell 3:3." in project.run("fix", "--apply").stdout
    for file, old in zip(files, before, strict=True):
        assert file.read_bytes().count(b", training=self.training") == 2
        assert file.read_bytes().replace(b", training=self.training", b"") == old


def test_inferred_annotations_go_into_the_cells(project):
    file = write(project, NAME, ["%%time\nimport torch.nn.functional as F\nfrom torch import nn", HEAD, HEAD])
    assert project.run("infer", "--apply", "--offline", "--python", sys.executable).status == 0
    sources = [cell.source for cell in nbformat.read(file, 4).cells[1:]]
    assert sources[0].endswith("from torch import nn\nfrom mlassay import an")
    assert all(source.startswith("class Head(nn.Module):\n    @an.args(") for source in sources[1:])


def test_a_loop_of_requests_at_the_top_of_a_notebook_runs(project):
    asks = 'OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": word}])'
    write(project, "asking.ipynb", ["from openai import OpenAI", f'for word in ("a", "b"):\n    {asks}'])
    run = project.test("--offline", "--cases", 5)
    assert (run.findings, run.report["reach"]["calls"]) == ([], {"ran": 1, "total": 1})
