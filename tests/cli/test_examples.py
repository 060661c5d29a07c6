"""The demo finds the bugs that the examples announce, and prints what the README shows."""

import re
import shutil
import sys

import pytest
from conftest import Project
from provisions import ROOT


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The text report of `./dev demo`, on a copy of the examples."""
    checkout = Project(tmp_path_factory.mktemp("checkout"))
    shutil.copytree(ROOT / "examples", checkout.path / "examples", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    cache = {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}
    files = sorted(file.relative_to(checkout.path) for file in checkout.path.glob("examples/*.py"))
    return checkout.run("test", "--offline", "--python", sys.executable, *files, env=cache)


def test_the_examples_give_their_bugs(demo):
    found = re.findall(r"^(\w+\[[\w-]+\]): (.*)\n +--> ([\w.]+):", demo.stdout, re.MULTILINE)
    assert sorted(found) == [
        ("error[crash]", "IndexError in grams_to_serve", "pet_feeder.py"),
        ("error[crash]", "JSONDecodeError in servings_of", "recipe_scaler.py"),
        ("error[crash]", "KeyError in advice_for", "plant_doctor.py"),
        ("error[crash]", "KeyError in grams_to_serve", "pet_feeder.py"),
        ("error[crash]", "RuntimeError in Segmenter.forward", "segmenter.py"),
        ("error[crash]", "ZeroDivisionError in rate_factor", "schedule.py"),
    ], demo.stdout + demo.stderr
    assert demo.status == 1


def test_the_readme_shows_a_real_finding(demo):
    (shown,) = re.findall(r"```text\n(error\[.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    assert shown in demo.stdout
