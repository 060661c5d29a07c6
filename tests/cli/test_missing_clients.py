"""Programs on language models, AWS and transformers, in an interpreter that has none of their packages."""

from batches import Batch
from program_files import read_programs

PROGRAMS = read_programs("missing_clients/batch")


def test_clients_are_supplied_or_their_targets_blocked(tmp_path_factory, bare_python):
    batch = Batch(tmp_path_factory, PROGRAMS, "--offline", "--cases", "30", header="", python=bare_python)
    for name in PROGRAMS:
        batch.check(name)
    assert "install `openai`" in batch.run.target("helper")["reason"]
    assert "install `google-genai`" in batch.run.target("gemini.py::reply")["reason"]
    assert "install `google-generativeai`" in batch.run.target("older_gemini.py::reply")["reason"]
