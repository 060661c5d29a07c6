#!/usr/bin/env python3
"""Prints the manual's table of services and calls, from the catalogue. With --write, puts it into the manual."""

import re
import sys
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parents[1]
START, END = "<!-- tools/service_table.py writes this table. -->\n", "<!-- end -->\n"


def table() -> str:
    rows = ["| service | client package | calls |", "| --- | --- | --- |"]
    for file in sorted((ROOT / "catalogue").glob("*.toml")):
        service = tomllib.loads(file.read_text(encoding="utf-8"))
        calls = ", ".join(f"`{name}`" for name in service["calls"])
        rows.append(f"| {service['title']} | `{service['package']}` | {calls} |")
    return START + "\n" + "\n".join(rows) + "\n\n" + END


def main() -> None:
    if sys.argv[1:] != ["--write"]:
        print(table(), end="")
        return
    page = ROOT / "docs/services.md"
    text = re.sub(f"{START}.*?{END}", lambda _: table(), page.read_text(encoding="utf-8"), flags=re.DOTALL)
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
