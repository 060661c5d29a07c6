"""Scripts and device loops run unedited, with made-up arguments, files, lines, devices and threads."""

from pathlib import Path

import pytest
from program_files import read_programs
from twins import Twins, quick_python

STARTS = read_programs("world_scripts/starts")

FILES = read_programs("world_scripts/files")

LOOPS = read_programs("world_scripts/loops")

PROGRAMS = {**STARTS, **FILES, **LOOPS}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, python=quick_python())


@pytest.mark.parametrize("name", PROGRAMS)
def test_script(twins, name):
    twins.check(name)


def test_absolute_paths_are_left_alone(twins):
    assert twins.run.target("absolute_paths_fixed.py::<module>")["calls"]
    assert [
        path for folder in ("/home/pi", "/srv", "/var/log", "/data") for path in Path(folder).glob("mlassay-*")
    ] == []


def test_project_gets_no_output_file(twins):
    assert twins.run.target("pathlib_folder_fixed.py::tag_all")["calls"]
    assert [path.name for path in twins.project.path.iterdir() if path.suffix != ".py"] == [".mlassay"]


def test_a_loop_that_spins_is_named_and_cut_shorter_in_later_cases(project):
    project.write(
        "app.py",
        """
        from openai import OpenAI

        def summary(text: str):
            OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])
            rounds = 0
            try:
                while True:
                    rounds += 1
            finally:
                if rounds < 10_000:
                    print("cut short")
        """,
    )
    target = project.test("--offline", "--cases", 10).target("summary")
    assert "the end of a loop" in [one["subject"] for one in target["stubbed"]]
    assert target["branches"]["covered"] == target["branches"]["total"] > 0
