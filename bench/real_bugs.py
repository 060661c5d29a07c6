"""Counts the reported and fixed bugs of a table in `rounds/` that mlassay finds with no annotation or setting.

CHECKOUTS has NAME/buggy and NAME/fixed for each row, at its two commits. The interpreter has the rows' `packages`.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Bug = dict[str, str]
Finding = dict[str, Any]


def alarms_in(checkout: Path, bug: Bug, options: argparse.Namespace) -> list[Finding] | None:
    """None where nothing was tested."""
    project = checkout / bug["project"]
    shutil.rmtree(project / ".mlassay", ignore_errors=True)
    settings = ["--project", ".", "--python", options.python, "--offline", "--jobs", "1", "--time", "120"]
    command = [options.mlassay, "test", str(checkout / bug["target"]), "--format", "json", *settings]
    report = json.loads(subprocess.run(command, cwd=project, stdout=subprocess.PIPE, check=False).stdout)
    if all(target["status"] != "tested" for target in report["targets"]):
        return None
    return [finding for finding in report["findings"] if finding["severity"] != "note"]


def shows(finding: Finding, bug: Bug) -> bool:
    """A crash must pass through the bug's lines. A silent fault has no one line, so its file will do."""
    first, last = (int(number) for number in bug["lines"].split("-"))
    file = os.path.relpath(bug["file"], bug["project"])
    lines = [place["line"] for place in (finding, *finding["callers"]) if place["file"] == file]
    return any(first <= line <= last for line in lines) or (finding["kind"] != "crash" and finding["file"] == file)


def is_same(one: Finding, other: Finding) -> bool:
    """A fix moves lines, and a message's end may quote a value."""
    keys = ("kind", "file", "function", "exception")
    return all(one[key] == other[key] for key in keys) and one["message"][:40] == other["message"][:40]


def is_found(bug: Bug, options: argparse.Namespace) -> bool:
    folder = options.checkouts.resolve() / bug["name"]
    alarms = alarms_in(folder / "buggy", bug, options) or []
    near = [one for one in alarms if shows(one, bug)]
    remaining = alarms_in(folder / "fixed", bug, options) if near else None
    gone = [] if remaining is None else [one for one in near if not any(is_same(one, other) for other in remaining)]
    others = "".join(f"\n    also: {one['file']}:{one['line']} {one['title']}" for one in alarms if one not in gone)
    print(f"{bug['name']}: {'found' if gone else 'missed'}{others}", flush=True)
    return bool(gone)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--python", required=True, type=os.path.abspath)
    parser.add_argument("--mlassay", default="build/mlassay", type=os.path.abspath)
    options = parser.parse_args()
    with options.table.open(encoding="utf-8-sig", newline="") as file:
        bugs = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = sum(pool.map(lambda bug: is_found(bug, options), bugs))
    print(f"found {found} of {len(bugs)}")


if __name__ == "__main__":
    main()
