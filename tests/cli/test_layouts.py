"""Projects are found and imported however they are laid out."""

import os
import subprocess
import sys

import pytest

BUG = "def f():\n    return 1 / ZERO  # bug\n"
ZERO = "ZERO = 0\n"
ALONE = ZERO + BUG
PYPROJECT = '[project]\nname = "example"\n'

LAYOUTS = {
    "package": {"pkg/__init__.py": "", "pkg/base.py": ZERO, "pkg/m.py": "from pkg.base import ZERO\n" + BUG},
    "in __init__": {"pkg/__init__.py": "from .base import ZERO\n" + BUG, "pkg/base.py": ZERO},
    "relative imports": {
        "pkg/__init__.py": "",
        "pkg/base.py": ZERO,
        "pkg/sub/__init__.py": "from .m import f\n",
        "pkg/sub/m.py": "from ..base import ZERO\n" + BUG,
    },
    "src": {
        "pyproject.toml": PYPROJECT,
        "src/pkg/__init__.py": "",
        "src/pkg/base.py": ZERO,
        "src/pkg/m.py": "from pkg.base import ZERO\n" + BUG,
    },
    "script beside src": {
        "pyproject.toml": PYPROJECT,
        "src/pkg/__init__.py": ZERO,
        "scripts/train.py": "from pkg import ZERO\n" + BUG,
    },
    "namespace package": {"space/base.py": ZERO, "space/deep/m.py": "from space.base import ZERO\n" + BUG},
    "namespace package, relative": {"space/base.py": ZERO, "space/deep/m.py": "from ..base import ZERO\n" + BUG},
    "namespace package in src": {
        "src/company/pkg/__init__.py": "",
        "src/company/pkg/base.py": ZERO,
        "src/company/pkg/m.py": "from company.pkg.base import ZERO\n" + BUG,
    },
    "folder without __init__ in a package": {
        "pkg/__init__.py": ZERO,
        "pkg/models/m.py": "from .. import ZERO\n" + BUG,
    },
    "siblings": {"scripts/base.py": ZERO, "scripts/m.py": "from base import ZERO\n" + BUG},
    "siblings in a package": {"pkg/__init__.py": "", "pkg/base.py": ZERO, "pkg/m.py": "from base import ZERO\n" + BUG},
    "same names in two folders": {
        "one/utils.py": ZERO,
        "one/m.py": "from utils import ZERO\n" + BUG,
        "two/utils.py": "ONE = 1\n",
        "two/m.py": "from utils import ONE\ndef f():\n    return 1 / ONE\n",
    },
    "own sys.path": {
        "lib/base.py": ZERO,
        "app/m.py": "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../lib')\nfrom base import ZERO\n"
        + BUG,
    },
    "the project is a package": {"__init__.py": "", "base.py": ZERO, "m.py": "from .base import ZERO\n" + BUG},
    "circular imports": {"a.py": "import b\n" + ALONE, "b.py": "import a\ndef g():\n    return a.ZERO\n"},
    "named like the standard library": {"parser.py": ALONE, "code.py": ALONE, "tools/select.py": ALONE},
    "a sibling named like a module that the runner uses": {
        "signal.py": ZERO,
        "m.py": "from signal import ZERO\n" + BUG,
    },
    "names that are no identifiers": {"my models/01-train v1.2.py": ALONE, "données/modèle.py": ALONE},
    "data beside the code": {
        "pkg/__init__.py": "",
        "pkg/zero.txt": "0",
        "pkg/m.py": "import pathlib\nZERO = int(pathlib.Path(__file__).with_name('zero.txt').read_text())\n" + BUG,
    },
    "data in the project's folder": {"data/zero.txt": "0", "m.py": "ZERO = int(open('data/zero.txt').read())\n" + BUG},
    "ignored module is still imported": {
        ".gitignore": "local.py\n",
        "local.py": ZERO,
        "m.py": "from local import ZERO\n" + BUG,
    },
}


def write(project, files):
    """Gives the marked places."""
    for name, text in files.items():
        project.write(name, text)
    return sorted(place for name in files for place in project.marked(name))


def files_of(run):
    return sorted({target["file"] for target in run.report["targets"]})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(project, layout):
    expected = write(project, LAYOUTS[layout])
    run = project.test()
    assert [target for target in run.report["targets"] if target["status"] != "tested"] == []
    assert run.places == expected
    assert {finding["exception"] for finding in run.findings} == {"ZeroDivisionError"}


@pytest.mark.parametrize(
    ("folder", "target"), [(".", "src/pkg/m.py::f"), (".", "src/pkg"), ("src/pkg", "m.py"), ("..", "project/src")]
)
def test_paths_are_relative_to_the_project_from_anywhere(project, folder, target):
    expected = write(project, LAYOUTS["src"])
    project.write("elsewhere.py", ALONE)
    assert project.test(target, cwd=project.path / folder).places == expected


def test_the_project_wins_over_an_installed_copy(project, tmp_path):
    expected = write(project, LAYOUTS["src"])
    (tmp_path / "site/pkg").mkdir(parents=True)
    (tmp_path / "site/pkg/__init__.py").write_text("raise ImportError('an old copy')\n")
    assert project.test(env={"PYTHONPATH": str(tmp_path / "site")}).places == expected


@pytest.mark.parametrize(
    "start", [b"\xef\xbb\xbf", b"# coding: latin-1\n# caf\xe9\n", b"#\r\n\r\n", b"\x0c\n"], ids=repr
)
def test_encodings_and_line_ends(project, start):
    (project.path / "m.py").write_bytes(start + ALONE.encode())
    assert project.test().places == [("crash", "m.py", start.count(b"\n") + 3)]


def test_gitignore(project):
    project.write(".gitignore", "# a comment\nbuild/\n/top.py\nold_*.py\n!old_kept.py\ndocs/**/gen.py\nv[0-9].py\n")
    project.write("sub/.gitignore", "local.py\n")
    kept = ["local.py", "old_kept.py", "sub/top.py", "vx.py"]
    ignored = ["build/a.py", "sub/build/a.py", "top.py", "sub/old_a.py", "docs/gen.py", "docs/a/b/gen.py"]
    for name in [*kept, *ignored, "sub/local.py", "v1.py"]:
        project.write(name, ALONE)
    assert files_of(project.scan()) == kept
    assert files_of(project.scan("top.py")) == ["top.py"]


def test_environments_are_left_out_whatever_their_name(project):
    write(project, {"m.py": ALONE, "env/models.py": ALONE})
    write(project, {"py311/pyvenv.cfg": "home = /usr/bin\n", "py311/lib/python3.11/site-packages/a.py": ALONE})
    write(project, {"forge/conda-meta/history": "", "forge/lib/python3.11/a.py": ALONE, ".tox/a.py": ALONE})
    assert files_of(project.scan()) == ["env/models.py", "m.py"]


def test_the_projects_environment_is_the_default_and_is_not_its_code(project):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.path / ".venv"], check=True)
    (packages,) = project.path.glob(".venv/lib/*/site-packages")
    (packages / "library.py").write_text("def invert(n):\n    return 1 / n\n")
    expected = write(project, {"m.py": "import library\ndef f():\n    return library.invert(0)  # bug\n"})
    assert project.run("test", "--format", "json", env={"VIRTUAL_ENV": "", "CONDA_PREFIX": ""}).places == expected


def test_a_loop_of_links_is_survived(project):
    expected = write(project, {"pkg/m.py": ALONE})
    os.symlink("..", project.path / "pkg/up")
    os.symlink("nowhere.py", project.path / "dangling.py")
    assert project.test().places == expected


def test_tests_and_build_scripts_are_not_run(project):
    write(project, {"tests/helpers.py": ALONE, "test_m.py": ALONE, "setup.py": ALONE, "m.py": "def f(): pass\n"})
    run = project.test()
    assert [target["name"] for target in run.report["targets"] if target["status"] != "skipped"] == ["m.py::f"]
    assert run.status == 0


def test_a_script_in_a_plain_folder_of_a_package_runs_again_and_again(project):
    project.write("shop/__init__.py", "")
    project.write("shop/serve/__init__.py", "")
    project.write("shop/serve/tools/names.py", "MODEL = 'gpt-4o'\n")
    project.write(
        "shop/serve/tools/ask.py",
        "from openai import OpenAI\nfrom shop.serve.tools.names import MODEL\n\nif __name__ == '__main__':\n"
        "    OpenAI().chat.completions.create(model=MODEL, messages=[{'role': 'user', 'content': 'Hello'}])\n",
    )
    run = project.test("--offline", "--cases", 10)
    assert run.target("shop/serve/tools/ask.py::<module>")["cases"] > 1
    assert run.findings == run.report["flaky"] == []
