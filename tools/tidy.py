"""Runs clang-tidy on all the C++ under the current folder's src/ and tests/, but for what it has passed before.

Most of its time goes to the headers that every file includes, so a folder's files are joined and checked as one.
They are copied, not included, since some checks look only at the main file. Where the joined file fails, each file is
checked alone, which gives the verdict and the real lines.
"""

from __future__ import annotations

import argparse
import functools
import hashlib
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The build's own flags name a header that GCC precompiled.
# GCC 12's standard library uses a function that it marks as deprecated itself.
FLAGS = [
    "-std=c++20",
    "-Isrc",
    "-isystem/usr/include/freetype2",
    '-DMLASSAY_VERSION=""',
    '-DMLASSAY_TESTS=""',
    "-Wno-deprecated-declarations",
]


@functools.lru_cache(maxsize=None)
def digest_of(file: str) -> bytes:
    return hashlib.sha256(Path(file).read_bytes()).digest()


class Tidy:
    def __init__(self, program: str, stamps: Path) -> None:
        self._program = program
        self._stamps = stamps
        version = subprocess.run([program, "--version"], capture_output=True, check=True).stdout
        self._setup = version + digest_of(".clang-tidy") + digest_of(__file__)
        self.checked: list[Path] = []

    def passes(self, files: list[Path]) -> bool:
        """The files are those of one folder."""
        flags = [*FLAGS, f"-iquote{files[0].parent}"]
        with tempfile.NamedTemporaryFile(dir="build", suffix=".cpp") as joined:  # below .clang-tidy
            Path(joined.name).write_bytes(b"\n".join(file.read_bytes() for file in files))
            main = joined.name if len(files) > 1 else str(files[0])
            stamp = self._stamp(files, main, flags)
            if stamp.exists():
                return True
            self.checked += files
            done = subprocess.run([self._program, "--quiet", main, "--", *flags], capture_output=True, text=True)
        if done.returncode == 0:
            stamp.touch()
        elif len(files) == 1:
            print(done.stdout + done.stderr, end="", flush=True)
        else:
            print(f"{files[0].parent}/ fails as one file, so its files are checked one by one.", flush=True)
        return done.returncode == 0

    def _stamp(self, files: list[Path], main: str, flags: list[str]) -> Path:
        """Its name is a digest of all that the verdict depends on, so any clone may use it."""
        rule = subprocess.run(["g++", "-M", *flags, main], stdout=subprocess.PIPE, text=True, check=True).stdout
        _target, _main, *headers = shlex.split(rule.replace("\\\n", " "))
        read = [*map(str, files), *headers]
        content = b"".join(name.encode() + digest_of(name) for name in read)
        return self._stamps / hashlib.sha256(self._setup + content).hexdigest()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="clang-tidy")
    parser.add_argument("--each-file", action="store_true", help="join no files, which takes several times as long")
    options = parser.parse_args()
    stamps = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mlassay-tidy"
    stamps.mkdir(parents=True, exist_ok=True)
    Path("build").mkdir(exist_ok=True)
    tidy = Tidy(options.program, stamps)

    files = sorted([*Path("src").rglob("*.cpp"), *Path("tests").rglob("*.cpp")])
    if not files:
        parser.error("there is no C++ here: run it in the root of the repository")
    folders = [[file for file in files if file.parent == folder] for folder in {file.parent for file in files}]
    joinable = [] if options.each_file else sorted((one for one in folders if len(one) > 1), key=len, reverse=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = {file for one, passes in zip(joinable, pool.map(tidy.passes, joinable)) if passes for file in one}
        failures = list(pool.map(tidy.passes, [[file] for file in files if file not in passed])).count(False)
    checked = len(set(tidy.checked))
    print(f"clang-tidy: {checked} files checked, {failures} failed, {len(files) - checked} passed before as they are")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
