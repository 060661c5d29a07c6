"""Runs mlassay on the programs that aNNoTest was published with, and compares it with their expected errors.

Each program is a folder with `expected_error_message.txt` and lines marked `# repo_bug`. A program counts
if a whole-project run reports that error in the statement that holds a marked line, or below a call made there.
"""

import argparse
import ast
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

Finding = dict[str, Any]


def marked_statements(project: Path) -> dict[str, set[int]]:
    """By file, the lines of each simple statement that has a marked line in it."""
    marked: dict[str, set[int]] = {}
    for file in project.rglob("*.py"):
        source = file.read_text(errors="replace")
        marks = {number for number, line in enumerate(source.split("\n"), 1) if "# repo_bug" in line}
        lines = marked.setdefault(str(file.relative_to(project)), set(marks))
        for node in ast.walk(ast.parse(source)) if marks else []:
            if isinstance(node, ast.stmt) and not hasattr(node, "body"):
                span = set(range(node.lineno, (node.end_lineno or node.lineno) + 1))
                lines |= span if span & marks else set()
    return marked


def has_expected_error(finding: Finding, expected: str) -> bool:
    """Sizes and layer numbers depend on the input, so only the words are compared."""
    exception, _, message = expected.strip().split("\n")[0].partition(": ")
    words = re.findall(r"[A-Za-z]+", message)[:12]
    return bool(finding["exception"] == exception) and re.findall(r"[A-Za-z]+", finding["message"])[:12] == words


def outcome(project: Path, findings: list[Finding]) -> str:
    expected = (project / "expected_error_message.txt").read_text()
    marked = marked_statements(project)
    matching = [finding for finding in findings if has_expected_error(finding, expected)]
    for finding in matching:
        if any(frame["line"] in marked.get(frame["file"], ()) for frame in [finding, *finding["callers"]]):
            return "found"
    return f"elsewhere ({matching[0]['file']}:{matching[0]['line']})" if matching else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, help="their folders")
    parser.add_argument("--python", required=True, help="an interpreter that has their frameworks")
    parser.add_argument("--mlassay", default="mlassay")
    parser.add_argument("--reports", type=Path, help="a folder to keep the JSON reports in")
    options = parser.parse_args()

    times, found = [], 0
    for program in options.programs:
        with tempfile.TemporaryDirectory() as folder:
            project = Path(shutil.copytree(program, Path(folder) / program.name))
            start = time.monotonic()
            command = [options.mlassay, "test", "--python", options.python, "--format", "json"]
            done = subprocess.run(command, cwd=project, capture_output=True, text=True)
            times.append(time.monotonic() - start)
        findings = json.loads(done.stdout)["findings"] if done.stdout else []
        result = outcome(program, findings)
        found += result == "found"
        print(
            f"{program.name}\t{result}\t{len(findings)} in all\texit {done.returncode}\t{times[-1]:.1f} s", flush=True
        )
        if options.reports:
            (options.reports / f"{program.name}.json").write_text(done.stdout or done.stderr)
    print(f"{found} of {len(times)} found, in {sum(times):.0f} s (median {statistics.median(times):.1f} s)")


if __name__ == "__main__":
    main()
