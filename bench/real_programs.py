#!/usr/bin/env python3
"""Measures how far mlassay gets on programs as their authors left them.

ENTRIES is a tab-separated file with the columns `name` and `entry`. CHECKOUTS has a folder for each name.
An entry is `file.py:function`, `file.py:<module>`, or `file.py:first then second`.
"""

import argparse
import csv
import json
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Result:
    name: str
    reached: bool = False
    covered: int = 0
    total: int = 0
    seconds: float = 0
    remark: str = ""
    findings: list[dict[str, Any]] = field(default_factory=list)

    @property
    def coverage(self) -> float:
        """A program that never got to its service counts as zero."""
        return 0 if not self.reached else self.covered / self.total if self.total else 1


def measure(name: str, entry: str, arguments: argparse.Namespace) -> Result:
    file, _, functions = entry.partition(":")
    targets = [f"{file}::{function}" for function in functions.split(" then ")]
    command = [arguments.mlassay.absolute(), "test", "--python", arguments.python.absolute(), "--project", "."]
    command += ["--format", "json", "--offline", *arguments.options, *([file] if arguments.whole_file else targets)]
    if not (arguments.checkouts / name).is_dir():
        return Result(name, remark="there is no such checkout")
    done = subprocess.run(command, cwd=arguments.checkouts / name, capture_output=True, text=True, check=False)
    if not done.stdout:
        return Result(name, remark=done.stderr.strip().splitlines()[-1])
    if arguments.reports:
        arguments.reports.mkdir(parents=True, exist_ok=True)
        (arguments.reports / f"{name}.json").write_text(done.stdout, encoding="utf-8")
    report = json.loads(done.stdout)
    entries = [target for target in report["targets"] if target["name"] in targets]
    return Result(
        name,
        reached=any(target["calls"] for target in entries),
        covered=sum(target["branches"]["covered"] for target in entries),
        total=sum(target["branches"]["total"] for target in entries),
        seconds=report["seconds"],
        remark="; ".join(target["reason"] for target in entries if target["status"] != "tested"),
        findings=[finding for finding in report["findings"] if finding["kind"] != "wasteful-call"],
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("entries", type=Path)
    parser.add_argument("--only", action="append", help="a program's name; repeatable")
    parser.add_argument("--whole-file", action="store_true", help="also test the other targets in the entry's file")
    parser.add_argument("--reports", type=Path, help="a folder for the JSON reports")
    parser.add_argument("--mlassay", type=Path, default=Path(".venv/bin/mlassay"))
    parser.add_argument("--python", type=Path, default=Path(".venv/bin/python"))
    arguments, options = parser.parse_known_args()
    arguments.options = options  # for `mlassay test`

    with arguments.entries.open(encoding="utf-8", newline="") as table:
        rows = [
            row for row in csv.DictReader(table, delimiter="\t") if row["name"] in (arguments.only or [row["name"]])
        ]
    if not rows:
        parser.error("no program is listed under that name")
    results = []
    for row in rows:
        results.append(result := measure(row["name"], row["entry"], arguments))
        reach = "reached" if result.reached else "NOT REACHED"
        print(
            f"{result.name:27} {reach:11} {result.covered:3}/{result.total:<3} {result.seconds:5.1f} s {result.remark}"
        )
        for one in result.findings:
            what = one["exception"] or one["kind"]
            print(f"    {one['severity']} {one['file']}:{one['line']} {what}: {one['message'].splitlines()[0][:90]}")
        sys.stdout.flush()
    mean = sum(result.coverage for result in results) / len(results)
    print(
        f"{sum(result.reached for result in results)} of {len(results)} reach their service; mean coverage {mean:.1%}"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
