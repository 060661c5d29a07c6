#!/usr/bin/env python3
"""Runs mlassay, with no annotations, on the model classes of an installed package such as torchvision or timm.

Each file of `PACKAGE.models` is copied into a scratch project, where it counts as the user's own code.
"""

import argparse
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


def package_folder(package: str) -> Path:
    specification = importlib.util.find_spec(package)
    if specification is None or specification.origin is None:
        sys.exit(f"{package} is not installed in this interpreter")
    return Path(specification.origin).parent


def as_own_code(file: Path, package: str) -> str:
    """The file's text, line for line, with its relative imports made absolute, and registering no model twice."""
    parents = [package, *file.relative_to(package_folder(package)).parts[:-1]]

    def absolute(found: re.Match[str]) -> str:
        names = parents[: len(parents) + 1 - len(found[2])] + found[3].split()
        return f"{found[1]}from {'.'.join(names)} import"

    text = re.sub(r"(?m)^( *)from (\.+)([\w.]*) import", absolute, file.read_text(encoding="utf-8"))
    return re.sub(r"(?m)^@register_model(\(.*\))?$", "", text)


def run_mlassay(text: str, classes: list[str], options: list[str]) -> Report:
    with tempfile.TemporaryDirectory() as project:
        (Path(project) / "copy_of_model.py").write_text(text, encoding="utf-8")
        command = [str(Path(sys.executable).with_name("mlassay")), "test", "--python", sys.executable, "--offline"]
        command += ["--format", "json", *options, *(f"copy_of_model.py::{name}.forward" for name in classes)]
        done = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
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


def got_passing_case(target: Report, report: Report) -> bool:
    """Without one, a target is tested only for an undefined name or a NaN. So those findings count against it."""
    own = [one for one in report["findings"] if one["target"] == target["name"]]
    is_doubtful = any(one["kind"] == "non-finite" or one["exception"] in ("NameError", "AttributeError") for one in own)
    return target["status"] == "tested" and not is_doubtful


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("package")
    parser.add_argument("--files", type=int, help="take a random sample of this many files")
    parser.add_argument("--sample-seed", type=int, default=0)
    parser.add_argument("--only", action="append", help="a file's name, without .py; repeatable")
    parser.add_argument("--reports", type=Path, help="a folder for the JSON reports")
    arguments, options = parser.parse_known_args()

    models = package_folder(arguments.package) / "models"
    files = [file for file in sorted(models.rglob("*.py")) if model_classes(file)]
    files = [file for file in files if file.stem in (arguments.only or [file.stem])]
    if arguments.files:
        files = sorted(random.Random(arguments.sample_seed).sample(files, arguments.files))
    passed = total = findings = 0
    for file in files:
        name = file.relative_to(models)
        report = run_mlassay(as_own_code(file, arguments.package), model_classes(file), options)
        if arguments.reports:
            arguments.reports.mkdir(parents=True, exist_ok=True)
            (arguments.reports / f"{'.'.join(name.parts)}.json").write_text(json.dumps(report), encoding="utf-8")
        missed = [target for target in report["targets"] if not got_passing_case(target, report)]
        passed += len(report["targets"]) - len(missed)
        total += len(report["targets"])
        print(f"{name}: {len(report['targets']) - len(missed)} of {len(report['targets'])}, {report['seconds']:.0f} s")
        for target in missed:
            print(f"    no passing case: {target['name'].partition('::')[2]}: {target['reason'][:400]}")
        for one in report["findings"]:
            findings += one["severity"] != "note"
            print(
                f"    {one['severity']} {name}:{one['line']} {one['message'][:120]!r} on {one['input']}; {one['rule']}"
            )
        sys.stdout.flush()
    print(f"{passed} of {total} classes got a passing case ({passed / total:.0%}); {findings} errors and warnings")
    return 0


if __name__ == "__main__":
    sys.exit(main())
