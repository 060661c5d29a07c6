"""The runner reads only the requests and fields that `src/model/protocol.cpp` writes."""

import re

from provisions import ROOT

RUNNER = ROOT / "python/mlassay/runner"
# `Worker::surroundings` fills in the first four, and an exported test adds the last.
ADDED_ELSEWHERE = {"root", "mirror", "writable", "kernel_confines", "exported"}


def protocol():
    return (ROOT / "src/model/protocol.cpp").read_text(encoding="utf-8")


def test_each_field_that_the_runner_reads_is_written():
    files = ("session.py", "loading.py", "execution.py", "describe.py", "export/exported.py", "export/spelling.py")
    source = "".join((RUNNER / file).read_text(encoding="utf-8") for file in files)
    read = set(re.findall(r'request\["(\w+)"\]', source))
    written = set(re.findall(r'\{"(\w+)", ', protocol()))
    assert len(read) > 30
    assert read - written == ADDED_ELSEWHERE


def test_no_request_is_written_anywhere_else():
    # The stand-in models and the live clients are other processes, with a protocol of their own.
    writers = {file.name for file in (ROOT / "src").rglob("*.cpp") if '{"op", ' in file.read_text(encoding="utf-8")}
    assert writers == {"protocol.cpp", "answerer.cpp"}
