"""`--changed`, with real git."""

import json
import os
import subprocess
import sys

import pytest
from program_files import read_program

FILES = {
    "pyproject.toml": "[project]\nname = 'shop'\n\n[tool.mlassay]\ncases = 20\nseed = 1\n",
    "shop/__init__.py": "",
    "shop/rates.py": "def _rate():\n    return 2\n",
    "shop/prices.py": "from .rates import _rate\n\n\ndef price():\n    return _rate()\n",
    "shop/cart.py": "def total():\n    from shop import prices\n\n    return prices.price()\n",
    "shop/base.py": "class _Base:\n    size = 1\n",
    "shop/box.py": "from shop.base import _Base\n\n\nclass Box(_Base):\n    def volume(self): return self.size\n",
    "vendor.py": "def halve(n=2):\n    return n // 2\n",
    "notes.py": "from mlassay import an\n\nimport vendor\n\nan.args(n=an.ints(0, 9))(vendor.halve)\n",
    "labels.py": "def labels():\n    return open('data/labels.txt').read()\n",
    "data/labels.txt": "cat\n",
    "README.md": "A shop.\n",
}
ALL = {"price", "total", "Box.volume", "halve", "labels"}
FAULTY = "def {}():\n    return [][0]\n"


def git(folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *words], cwd=folder, check=True, capture_output=True)


def commit(project):
    git(project.path, "add", "-A")
    git(project.path, "commit", "-m", "More")


def fill(project, top):
    for name, text in FILES.items():
        project.write(name, text)
    git(top, "init", "-b", "main")


@pytest.fixture
def shop(project):
    fill(project, project.path)
    commit(project)
    return project


def touch(project, name):
    with open(project.path / name, "a") as file:
        file.write("# changed\n")


def chosen(project, *words, **options):
    run = project.scan("--offline", *(words or ["--changed"]), **options)
    assert run.status == 0, run.stderr
    return {target["name"].partition("::")[2] for target in run.report["targets"] if target["status"] == "testable"}


@pytest.mark.parametrize(
    ("name", "reached"),
    [
        ("shop/rates.py", {"price", "total"}),
        ("shop/cart.py", {"total"}),
        ("shop/base.py", {"Box.volume"}),
        ("shop/__init__.py", {"price", "total", "Box.volume"}),
        ("notes.py", {"halve"}),
        ("data/labels.txt", {"labels"}),
        ("README.md", set()),
        ("pyproject.toml", {"labels"}),
    ],
)
@pytest.mark.parametrize(
    "change", [touch, lambda project, name: (project.path / name).unlink()], ids=["edit", "delete"]
)
def test_only_targets_that_reach_the_change_are_chosen(shop, name, reached, change):
    change(shop, name)
    if change is not touch:
        reached = {"pyproject.toml": ALL, "shop/cart.py": set()}.get(name, reached)
    assert chosen(shop) == reached


def test_it_tests_them_and_counts_the_rest(shop):
    shop.write("shop/rates.py", FAULTY.format("_rate"))
    run = shop.test("--offline", "--changed")
    assert (run.status, run.places) == (1, [("crash", "shop/rates.py", 2)])
    assert [target["name"] for target in run.report["targets"] if target["status"] == "tested"] == [
        "shop/cart.py::total",
        "shop/prices.py::price",
    ]
    assert run.report["run"]["--changed"]["left_out"] == 3


@pytest.mark.parametrize("form", ["text", "junit", "github", "sarif", "html"])
def test_no_change_is_a_pass(shop, form):
    run = shop.run("test", "--offline", "--python", sys.executable, "--format", form, "--changed")
    assert run.status == 0
    assert "nothing changed since HEAD, so --changed left out 5 targets" in run.stdout + run.stderr
    assert "othing could be tested" not in run.stdout + run.stderr


def test_a_change_that_cannot_be_tested_is_no_pass(shop):
    shop.write("labels.py", "def labels(:\n")
    assert shop.test("--offline", "--changed").status == 2


def test_a_rename_reaches_those_who_import_the_old_name(shop):
    git(shop.path, "mv", "shop/base.py", "shop/bases.py")
    assert chosen(shop) == {"Box.volume"}


@pytest.mark.parametrize("name", ["a b.py", "größe.py", "-x.py", 'q"uote.py', "new\nline.py", "*.py", ":(top).py"])
def test_odd_names_untracked_and_tracked(shop, name):
    shop.write(name, "def odd():\n    return 1\n")
    assert chosen(shop) == {"odd"}
    commit(shop)
    assert chosen(shop) == set()
    touch(shop, name)
    assert chosen(shop) == {"odd"}


def test_imports_by_name_and_by_a_search_path_of_the_programs_own(shop):
    shop.write("plugins.py", "import importlib\n\n\ndef load():\n    return importlib.import_module('vendor')\n")
    shop.write("tool.py", read_program("changed/imports_by_name_and_by_a_search_path_of_the_programs_own.py"))
    shop.write("lib/helper.py", "X = 1\n")
    commit(shop)
    touch(shop, "lib/helper.py")
    assert chosen(shop) == {"load", "run"}


def test_what_bears_on_all(shop):
    shop.write("setup_fixture.py", "import secrets_here\n")
    shop.write("secrets_here.py", "")
    commit(shop)
    touch(shop, "secrets_here.py")
    assert chosen(shop) == set()
    assert chosen(shop, "--changed", "--fixture", "setup_fixture.py") == ALL
    shop.write("pyproject.toml", "[tool.mlassay]\nseed = 1\ncases = 20\n")
    assert chosen(shop) == {"labels"}  # it opens a file
    shop.write("pyproject.toml", "[tool.mlassay]\nseed = 2\ncases = 20\n")
    assert chosen(shop) == ALL
    shop.write("own.mlassay.toml", "")
    commit(shop)
    (shop.path / "own.mlassay.toml").unlink()
    assert chosen(shop) == ALL


def test_a_ref_means_its_merge_base(shop):
    git(shop.path, "branch", "work")
    touch(shop, "vendor.py")
    commit(shop)
    git(shop.path, "checkout", "work")
    touch(shop, "shop/cart.py")
    commit(shop)
    touch(shop, "labels.py")
    assert chosen(shop) == {"labels"}
    assert chosen(shop, "--changed", "main") == chosen(shop, "--changed=main") == {"labels", "total"}
    assert chosen(shop, "--changed", "main", "shop") == {"total"}


def test_a_target_is_not_taken_for_the_ref(shop):
    touch(shop, "shop/rates.py")
    touch(shop, "labels.py")
    assert chosen(shop, "--changed", "shop") == {"price", "total"}
    assert chosen(shop, "--changed", "shop/cart.py::total", "labels.py") == {"total", "labels"}
    assert "there is no file" in shop.scan("--changed", "missing.py").stderr
    git(shop.path, "branch", "shop")
    assert "both a path and a commit" in shop.scan("--changed", "shop").stderr
    assert chosen(shop, "--changed=shop") == {"price", "total", "labels"}


@pytest.mark.parametrize(
    "name", ["nowhere", "--output=made", "$(touch made)", "HEAD; touch made", "^HEAD", "HEAD:shop", ""]
)
def test_a_bad_ref_is_refused_as_text(shop, name):
    run = shop.test("--offline", "--changed=" + name)
    assert run.status == 2
    assert (f"git knows no commit `{name}`" if name else "an empty name") in run.stderr
    assert not (shop.path / "made").exists()


def test_unrelated_histories(shop):
    git(shop.path, "checkout", "--orphan", "other")
    git(shop.path, "commit", "-m", "Another start")
    assert "no commit in common" in shop.scan("--changed", "main").stderr


def test_a_project_in_a_folder_of_the_repository(project):
    fill(project, project.path.parent)
    assert chosen(project) == ALL  # no commit yet
    commit(project)
    (project.path.parent / "vendor.py").write_text("")
    touch(project, "shop/base.py")
    assert chosen(project) == chosen(project, cwd=project.path / "shop") == {"Box.volume"}
    (project.path / "notes.py").unlink()
    assert chosen(project) == {"Box.volume", "halve"}


def test_without_git_or_a_repository_or_its_eye(project, tmp_path):
    project.write("a.py", "def f():\n    pass\n")
    for variables, message in [
        ({"GIT_CEILING_DIRECTORIES": str(tmp_path)}, "needs a git repository"),
        ({"PATH": os.devnull}, "needs git, which is not on the path"),
    ]:
        run = project.test("--offline", "--changed", env=variables)
        assert (run.status, message in run.stderr) == (2, True)
    git(tmp_path, "init")
    (tmp_path / ".gitignore").write_text("project\n")
    assert "git ignores" in project.test("--offline", "--changed").stderr


@pytest.mark.parametrize(("name", "tested"), [("shop/rates.py", 2), ("README.md", 0)])
def test_shards_share_out_the_chosen(shop, name, tested):
    touch(shop, name)
    for number in (1, 2, 3):
        assert shop.test("--offline", "--changed", "--shard", f"{number}/3", "--output", f"{number}.json").status == 0
    whole = shop.run("merge", "--format", "json", "1.json", "2.json", "3.json")
    assert whole.status == 0
    assert sum(target["status"] == "tested" for target in whole.report["targets"]) == tested
    assert whole.report["run"]["--changed"]["left_out"] == 5 - tested


def test_the_baseline_and_export_keep_the_findings_of_those_left_out(shop):
    shop.write("old.py", FAULTY.format("old"))
    shop.write("record.py", read_program("changed/baseline_and_export_keep_the_findings_of_those_left_out.py"))
    update = ("--offline", "--baseline", "known.json", "--update-baseline")

    def known():
        return {entry["file"] for entry in json.loads((shop.path / "known.json").read_text())["findings"]}

    shop.test(*update)
    commit(shop)
    assert shop.test(*update, "--changed").status == 0
    assert known() == {"old.py", "record.py"}
    shop.write("new.py", FAULTY.format("new"))
    shop.test(*update, "--changed")
    assert known() == {"old.py", "record.py", "new.py"}
    assert "Wrote 3 failing tests" in shop.run("export").stdout


@pytest.mark.parametrize(
    ("code", "name", "reached"),
    [
        ("open(f'conf/{STAGE}.json')", "conf/prod.json", {"read", "labels"}),
        ("__import__('settings_library').load()", "conf/prod.yaml", {"read", "labels"}),
        ("library.load()", "prompts/greeting.md", {"read", "labels"}),
        ("library.load()", "requirements.txt", {"read", "labels"}),
        ("library.load()", "docs/guide.md", set()),
        ("library.load('docs')", "docs/guide.md", {"read"}),
        ("library.load(STAGE + '.md')", "PROMPT.md", {"read"}),
        ("library.load('conf/prod.py')", "conf/prod.py", {"read"}),
        ("library.load(f'conf/{STAGE}.py')", "conf/prod.py", {"read"}),
        ("library.load('conf.prod.Settings')", "conf/prod.py", {"read"}),
        ("library.load('conf/test.py')", "conf/prod.py", set()),
    ],
)
def test_a_file_whose_name_is_built_or_left_to_a_library(shop, code, name, reached):
    imports = "import library\n" if code.startswith("library") else ""
    shop.write("reader.py", f"{imports}STAGE = 'prod'\n\n\ndef read():\n    return {code}\n")
    commit(shop)
    shop.write(name, "1\n")
    assert chosen(shop) == reached
