"""Programs with `# expect: KIND` at the end of each faulty line. No tool gets to see the markers."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

EXPECTED = re.compile(r"#\s*expect:\s*([a-z-]+)")
MARKERS = re.compile(r"\s*#\s*(expect|allow|options|covers|forbid|rule|recall|fix):.*")


class Fault(NamedTuple):
    line: int
    kind: str


@dataclass(frozen=True)
class Program:
    name: str
    source: str
    faults: tuple[Fault, ...]

    @property
    def file(self) -> str:
        return f"{self.name}.py"


def programs_in(folder: Path) -> list[Program]:
    programs = []
    for path in sorted(folder.glob("*.py")):
        lines = path.read_text().splitlines()
        faults = [Fault(number, kind) for number, line in enumerate(lines, 1) for kind in EXPECTED.findall(line)]
        source = "".join(MARKERS.sub("", line) + "\n" for line in lines)
        programs.append(Program(path.stem, source, tuple(faults)))
    return programs


def findings_by_fault(report: Any) -> dict[Fault, Any]:
    return {Fault(finding["line"], finding["kind"]): finding for finding in report["findings"]}
