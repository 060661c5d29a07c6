"""What the machine lacks excuses the failures that it can cause, and no others."""

import pytest
from batches import batch_fixture

HEADER = "import glob, io, json, os, sys\nfrom mlassay import an\n"

PROGRAMS = {
    "reconfigured_output": """
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
        def greet():
            print("é")
    """,
    "unset_variable": """
        def world_size():  # blocked
            return int(os.getenv("MLASSAY_TEST_UNSET"))
    """,
    "empty_standard_input": """
        def settings():  # blocked
            return json.load(sys.stdin)
    """,
    "no_checkpoint": """
        def newest():  # blocked
            return sorted(glob.glob("*.ckpt"))[-1]
    """,
    "bug_after_an_empty_listing": """
        @an.args(n=an.ints(0, 5))
        def share(n):
            glob.glob("checkpoints/*.pt")
            return 10 // n  # bug
    """,
    "bug_in_a_handler": """
        def settings():
            try:
                return open("absent.json").read()
            except FileNotFoundError:
                return {"rate": 1}["rates"]  # bug
    """,
    "typo_beside_a_setter": """
        class Layer:
            def __init__(self):
                self.weights = [1, 2]
            def load(self, weights):  # skipped
                self.weights = weights
            def size(self):
                return self.weights.lenght  # bug
    """,
    "bug_on_the_first_call": """
        _scale = None
        @an.args(n=an.ints(1, 50))
        def scaled(n):
            global _scale
            if _scale is None:
                _scale = 100 // (n - 37)  # bug
            return _scale
    """,
    "folder_made_in_every_case": """
        import tempfile
        @an.args(n=an.ints(1, 50))
        def prepare(n):
            os.mkdir(os.path.join(tempfile.gettempdir(), "work"))
    """,
}


batch = batch_fixture(PROGRAMS, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_programs_own_faults_are_findings(batch, name):
    batch.check(name)


def test_nothing_here_is_flaky(batch):
    assert batch.report["flaky"] == []


def test_a_frameworks_marker_is_not_passed_as_a_default(project):
    project.write(
        "app.py",
        """
        from fastapi import Depends

        def state(server=Depends(dict)):
            return server.keys()

        def ratio(kind=dict, size=0):
            return 1 / size  # bug
        """,
    )
    run = project.test()
    assert (run.places, run.target("state")["status"]) == (project.marked("app.py"), "skipped")
    assert "fastapi" in run.target("state")["reason"]
