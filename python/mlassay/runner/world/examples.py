"""Finds the example that a project ships in place of a configuration file, such as `config.example.yaml`."""

import os
import shlex
from typing import Dict, Optional

_MARKS = ("example", "sample", "template", "dist", "default")


def of_file(path: str) -> Optional[str]:
    folder, name = os.path.split(path)
    stem, ending = os.path.splitext(name)
    forms = ("{name}.{mark}", "{stem}{joint}{mark}{ending}", "{mark}{joint}{name}", "{mark}{name}")
    names = (
        form.format(name=name, stem=stem, ending=ending, mark=mark, joint=joint)
        for mark in _MARKS
        for form in forms
        for joint in "._-"
    )
    return next((one for one in (os.path.join(folder, name) for name in names) if os.path.isfile(one)), None)


def variables_in(folder: str) -> Dict[str, str]:
    """Those that its example of `.env` gives a value."""
    example = of_file(os.path.join(folder, ".env"))
    if example is None:
        return {}
    variables = {}
    with open(example, encoding="utf-8-sig", errors="replace") as file:
        for line in file:
            name, _, value = line.partition("=")
            try:
                words = shlex.split(value, comments=True)
            except ValueError:
                continue  # a value of several lines
            if words and name.split() and "#" not in name:
                variables[name.split()[-1]] = " ".join(words)
    return variables
