"""Reads the programs under test, which are files in tests/cli/programs/."""

import textwrap
from pathlib import Path

FOLDER = Path(__file__).parent / "cli/programs"


def read_program(path):
    return (FOLDER / path).read_text(encoding="utf-8")


def read_programs(folder, after=""):
    """The text of each program in `folder`, by its name without `.py`. `after` is a header for all of them."""
    files = sorted((FOLDER / folder).glob("*.py"))
    assert files, f"{FOLDER / folder} has no programs"
    return {file.stem: joined(after, read_program(file)) for file in files}


def joined(*parts):
    """The parts of a program, each without its indentation, with an empty line between them."""
    return "\n".join(textwrap.dedent(part).lstrip("\n") for part in parts if part)
