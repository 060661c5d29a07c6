#!/usr/bin/env python3
"""Counts the modules that run with no annotations in a sample of `jansel/pytorch-jit-paritybench`'s generated files.

Each file loses its harness and its recorded inputs. It is held against the number of modules for which that harness
recorded inputs.
"""

import argparse
import ast
import random
import re
import sys
import tempfile
import textwrap
from pathlib import Path

from library_models import run_mlassay, show

# The harness imports these for every file, and the files count on that.
HEADER = """\
import abc, collections, copy, enum, functools, inspect, itertools, logging, math, numbers, numpy, queue, random, re
import string, time, torch, torchvision, types, typing, uuid, warnings
import numpy as np
from torch import Tensor
from torch.autograd import Function
from torch.nn import Module
xrange = range
wraps = functools.wraps
"""


def without_harness(text: str) -> str:
    """Its statements come from many files, and those that need another package or a mock are allowed to fail."""
    body = re.split(r"(?m)^(?:from _paritybench_helpers|TESTCASES) ", text.partition("wraps = functools.wraps\n")[2])[0]
    sound = {"torch", "nn", "Module", "Function", "object"}
    parts = [HEADER]
    for statement in ast.parse(body).body:
        needs = [*getattr(statement, "bases", ()), *getattr(statement, "decorator_list", ())]
        is_sound = all(ast.unparse(one).partition(".")[0] in sound for one in needs)
        is_sound &= "@torch.jit." not in ast.unparse(statement)
        if isinstance(statement, (ast.ClassDef, ast.FunctionDef)) and is_sound:
            sound.add(statement.name)
            parts.append(ast.unparse(statement))
        else:
            parts.append(f"try:\n{textwrap.indent(ast.unparse(statement), '    ')}\nexcept Exception:\n    pass")
    # The files gave this name to different modules, which the harness merges.
    return "\n\n".join([*parts, "import torch.nn.functional as F\n"])


def modules_in(text: str) -> list[str]:
    """Of two classes with one name, the last counts."""
    statements = [one.body[0] if isinstance(one, ast.Try) else one for one in ast.parse(text).body]
    classes = {one.name: one for one in statements if isinstance(one, ast.ClassDef)}
    return [
        name
        for name, one in classes.items()
        if any(getattr(member, "name", "") == "forward" for member in one.body)
        and not any(ast.unparse(base).endswith("Function") for base in one.bases)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("generated", type=Path, help="the folder of generated files")
    parser.add_argument("--files", type=int, default=30)
    parser.add_argument("--sample-seed", type=int, default=0)
    arguments, options = parser.parse_known_args()

    files = random.Random(arguments.sample_seed).sample(sorted(arguments.generated.glob("test_*.py")), arguments.files)
    recorded, selectors = set(), []
    with tempfile.TemporaryDirectory() as project:
        for file in files:
            text, name = file.read_text(encoding="utf-8"), file.name.removeprefix("test_")
            (Path(project) / name).write_text(source := without_harness(text), encoding="utf-8")
            selectors += [f"{name}::{module}.forward" for module in modules_in(source)]
            cases = re.findall(r"(?m)^    \((\w+),$", text.partition("\nTESTCASES = [")[2])
            recorded |= {f"{name}::{module}.forward" for module in cases}
        report = run_mlassay(Path(project), [*options, *selectors])
    show(report)
    # One that fails on an undefined name is tested, but has not run to its end.
    findings = [one for finding in report["findings"] for one in (finding, *finding["others"])]
    failing = {one["target"] for one in findings if "hides" in one["remarks"]}
    ran = {target["name"] for target in report["targets"] if target["status"] == "tested"} - failing
    recorded &= set(selectors)
    print(f"Of {len(selectors)} modules, {len(ran)} ran in {report['seconds']:.0f} s.")
    print(f"The harness has inputs for {len(recorded)}, and {len(recorded - ran)} of those did not run here.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
