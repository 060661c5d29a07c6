"""Times `mlassay test`, from start to report, on single-file programs that call a service.

Besides the files given, it times two programs of its own that hold an answer against 20,000 keywords.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

KEYWORD_PROGRAM = """
from google.cloud import vision

with open("keywords.txt") as file:
    KEYWORDS = [line.strip().lower() for line in file]


def is_flagged(content):
    response = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=content))
    for label in response.label_annotations:
        name = label.description.lower()
        if {test}:
            return True
    return False
"""
KEYWORD_TESTS = {
    "keyword_membership": "name in KEYWORDS",
    "keyword_substrings": "any(word in name for word in KEYWORDS)",
}
KEYWORD_COUNT = 20_000


def measure(name: str, folder: Path, command: list[str], runs: int) -> float:
    times = []
    for _ in range(runs):
        shutil.rmtree(folder / ".mlassay", ignore_errors=True)
        start = time.monotonic()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        times.append(time.monotonic() - start)
    branches = json.loads(done.stdout)["branches"]
    median = statistics.median(times)
    print(f"{name}\t{median:.2f} s\t{branches['covered']} of {branches['total']} branches\texit {done.returncode}")
    return median


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path)
    parser.add_argument("--data", type=Path, required=True, help="the vocabularies")
    parser.add_argument("--mlassay", type=Path, default=Path(".venv/bin/mlassay"))
    parser.add_argument("--python", type=Path, default=Path(".venv/bin/python"))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    command = [str(options.mlassay.absolute()), "test", "--offline", "--format", "json"]
    command += ["--python", str(options.python.absolute()), "--data", str(options.data.absolute())]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        times = []
        for program in options.programs:
            shutil.copyfile(program, folder / "program.py")
            times.append(measure(program.name, folder, command, options.runs))
        if times:
            print(f"median of {len(times)} programs: {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
        # One keyword, the last, is a label, so that only a search of the vocabulary meets it.
        keywords = [f"keyword{number}" for number in range(KEYWORD_COUNT - 1)] + ["Hedgehog"]
        (folder / "keywords.txt").write_text("\n".join(keywords))
        for program_name, test in KEYWORD_TESTS.items():
            (folder / "program.py").write_text(KEYWORD_PROGRAM.format(test=test))
            measure(program_name, folder, command, options.runs)


if __name__ == "__main__":
    main()
