#!/usr/bin/env python3
"""Runs mlassay, with no annotations, on the model classes of an installed package such as torchvision or timm.

`PACKAGE.models` is copied into a scratch project, where it counts as the user's own code.
"""

import argparse
import collections
import importlib.util
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Report = dict[str, Any]

COPY = "copied_models"


def package_folder(package: str) -> Path:
    specification = importlib.util.find_spec(package)
    if specification is None or specification.origin is None:
        sys.exit(f"{package} is not installed in this interpreter")
    return Path(specification.origin).parent


def copy_models(package: str, copy: Path) -> None:
    """Line for line, with the imports that lead out of the folder made absolute."""
    models = package_folder(package) / "models"
    for file in models.rglob("*.py"):
        name = file.relative_to(models)
        outward = rf"(?m)^( *from )\.{{{len(name.parts) + 1}}}(?=[\w ])"
        text = re.sub(outward, rf"\1{package}.", file.read_text(encoding="utf-8"))
        text = text.replace(f"from {package}.models", f"from {COPY}")
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(text.replace(f"from {package}. ", f"from {package} "), encoding="utf-8")


def run_mlassay(project: Path, arguments: list[str]) -> Report:
    command = [str(Path(sys.executable).with_name("mlassay")), "test", "--python", sys.executable, "--offline"]
    done = subprocess.run([*command, "--format", "json", *arguments], cwd=project, stdout=subprocess.PIPE, check=False)
    report: Report = json.loads(done.stdout)
    return report


def model_classes(file: Path) -> list[str]:
    """The public classes that define `forward`."""
    parts = re.split(r"(?m)^class ", file.read_text(encoding="utf-8"))[1:]
    bodies = [re.split(r"(?m)^(?:def |@|\w+ = )", part)[0] for part in parts]
    return [
        re.split(r"\W", body)[0]
        for body in bodies
        if "\n    def forward(" in body and not body.startswith("_") and "autograd.Function" not in body
    ]


def show(report: Report) -> None:
    for target in report["targets"]:
        if target["status"] != "tested":
            print(f"did not run: {target['name']}: {target['reason'][:400]}")
    for one in report["findings"]:
        place = f"{one['file']}:{one['line']}"
        print(f"{one['severity']}[{one['kind']}] {place} {one['message'][:120]!r} on {one['input'][:300]}")
    checks = collections.Counter(check for target in report["targets"] for check in target["checks"])
    print("targets that each check applied to:", dict(sorted(checks.items())))
    for target in (one for one in report["targets"] if "a bug in mlassay" in one["reason"]):
        print(f"{target['name']}: {target['reason']}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("package")
    parser.add_argument("--files", type=int, help="take a random sample of this many files")
    parser.add_argument("--sample-seed", type=int, default=0)
    parser.add_argument("--only", action="append", help="a file's name, without .py; repeatable")
    arguments, options = parser.parse_known_args()

    models = package_folder(arguments.package) / "models"
    files = [file for file in sorted(models.rglob("*.py")) if model_classes(file)]
    files = [file for file in files if not file.name.startswith("modular_")]  # transformers makes its models from these
    files = [file for file in files if file.stem in (arguments.only or [file.stem])]
    if arguments.files:
        files = sorted(random.Random(arguments.sample_seed).sample(files, arguments.files))
    selectors = [f"{COPY}/{file.relative_to(models)}::{name}.forward" for file in files for name in model_classes(file)]
    with tempfile.TemporaryDirectory() as project:
        copy_models(arguments.package, Path(project) / COPY)
        report = run_mlassay(Path(project), [*options, *selectors])
    show(report)
    ran = sum(target["status"] == "tested" for target in report["targets"])
    print(f"{ran} of {len(selectors)} classes ran ({ran / len(selectors):.0%}), in {report['seconds']:.0f} s")
    return 0


if __name__ == "__main__":
    sys.exit(main())
