"""tools/tidy.py saves time without letting a fault through."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from provisions import ROOT, provided

PROGRAM = "clang-tidy-" + re.search(r"^LLVM=(\d+)", (ROOT / "dev").read_text(encoding="utf-8"), re.MULTILINE)[1]
SOUND = {
    "parts.h": "#pragma once\nnamespace parts {\nint first();\nint second();\n}\n",
    "first.cpp": '#include "parts/parts.h"\nint parts::first() { return 1; }\n',
    "second.cpp": '#include "parts/parts.h"\nint parts::second() { return 2; }\n',
}


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "tree/src/parts").mkdir(parents=True)
    shutil.copy(ROOT / ".clang-tidy", tmp_path / "tree")
    for name, text in SOUND.items():
        (tmp_path / "tree/src/parts" / name).write_text(text)
    return tmp_path / "tree"


def tidy(tree):
    command = [sys.executable, ROOT / "tools/tidy.py", provided(shutil.which(PROGRAM) or PROGRAM)]
    environment = {**os.environ, "XDG_CACHE_HOME": str(tree.parent / "cache")}
    done = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_a_clone_of_what_has_passed_is_not_checked_again(tree):
    assert tidy(tree) == (0, "clang-tidy: 2 files checked, 0 failed, 0 passed before as they are\n")
    clone = shutil.copytree(tree, tree.parent / "clone")
    assert tidy(clone) == (0, "clang-tidy: 0 files checked, 0 failed, 2 passed before as they are\n")


@pytest.mark.parametrize(
    ("name", "fault", "check"),
    [
        ("parts.h", "int BadlyNamed();\n", "readability-identifier-naming"),
        ("second.cpp", "namespace unused = parts;\n", "misc-unused-alias-decls"),
    ],
    ids=["in a header", "that only a main file shows"],
)
def test_a_new_fault_fails_every_run_at_its_own_line(tree, name, fault, check):
    assert tidy(tree)[0] == 0
    (tree / "src/parts" / name).write_text(SOUND[name] + fault)
    line = SOUND[name].count("\n") + 1
    for _ in range(2):
        status, output = tidy(tree)
        assert status == 1 and f"src/parts/{name}:{line}:" in output and check in output
