"""Runs mlassay and its peers on the same work, and prints a row for each goal. Exits with 1 if one is not met."""

import argparse
import importlib
import sys
from pathlib import Path

from .harness import Bench, Row, Unavailable

BENCHMARKS = [
    "start_up",
    "rates",
    "first_report",
    "faults",
    "branches",
    "workers",
    "large_model",
    "model_checks",
    "scanning",
    "growth",
]


def _absolute(text: str) -> Path:
    return Path(text).absolute()


def _line(*cells: str) -> str:
    return "| " + " | ".join(cells) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; by default all")
    parser.add_argument("--mlassay", type=_absolute, default=".venv/bin/mlassay")
    parser.add_argument("--python", type=_absolute, default=".venv/bin/python")
    parser.add_argument("--programs", type=_absolute, help="folders of programs with marked faults")
    parser.add_argument("--data", type=_absolute, help="vocabularies, and labelled pictures and texts")
    parser.add_argument("--repeats", type=int, default=3, help="runs behind each median")
    parser.add_argument("--seconds", type=float, default=5, help="for each tool, fault and seed")
    options = parser.parse_args()
    for name in set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {name}")
    bench = Bench(options.mlassay, options.python, options.programs, options.data, options.repeats, options.seconds)

    rows: list[Row] = []
    left_out = []
    for name in options.names or BENCHMARKS:
        print(f"== {name}", file=sys.stderr, flush=True)
        try:
            rows += importlib.import_module(f"{__package__}.{name}").measure(bench)
        except Unavailable as reason:
            left_out.append(f"Not measured: {name}, since {reason}.")
    print(_line("work", "mlassay", "beside", "result", "goal", "met"), _line(*["---"] * 6), sep="\n")
    for row in rows:
        print(_line(row.work, row.ours, row.beside, row.result, row.goal, "yes" if row.is_met else "**no**"))
    for line in left_out:
        print(line)
    return int(bool(left_out) or not all(row.is_met for row in rows))


if __name__ == "__main__":
    sys.exit(main())
