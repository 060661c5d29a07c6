"""An engine that is killed at any moment leaves a sound store, and loses no answer that the service gave."""

import contextlib
import hashlib
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from conftest import MLASSAY
from google_server import GoogleServer
from realistic import GATE, Inputs

CALLS = 24


def processes_naming(folder):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            found += [file.parent.name] if os.fsencode(folder) in file.read_bytes() else []
    return found


class LiveRuns:
    def __init__(self, inputs, server, scratch):
        self.inputs, self.server, self.scratch = inputs, server, scratch
        self.project = inputs.project
        self._event, self._count = threading.Event(), 0
        server.answer = self._answer
        scratch.mkdir()

    def _answer(self, call):
        if len(self.server.calls) == self._count:
            self._event.set()
        return self.inputs.answers.get(call.content, (None, {}))[1]

    def run(self, calls=0, seconds=600):
        """Kills it that long after so many more calls have reached the server. Gives its status."""
        self._event.clear()
        self._count = len(self.server.calls) + calls
        options = ["--python", sys.executable, "--cases", 5, "--answers", "live", "--inputs", CALLS, *self.inputs.media]
        environment = {**os.environ, **self.server.environment, "TMPDIR": str(self.scratch)}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [MLASSAY, "test", *map(str, options)]
        with subprocess.Popen(command, cwd=self.project.path, env=environment, **quiet) as engine:
            while calls and not self._event.wait(0.1):
                assert engine.poll() is None
            with contextlib.suppress(subprocess.TimeoutExpired):
                engine.wait(seconds)
            engine.kill()
        patience = time.monotonic() + 300
        while left := processes_naming(self.scratch):
            assert time.monotonic() < patience, f"processes {left} outlive the engine"
            time.sleep(0.05)
        return engine.returncode

    def check(self):
        """mlassay opens the store first, so it is the one to meet a journal that was left."""
        listed = self.project.run("recordings")
        assert listed.status == 0 or "no answers are recorded" in listed.stderr, listed.stderr
        kept = {line["sha256"]: line["answer"] for line in map(json.loads, listed.stdout.splitlines())}
        paid = [call.content for call in self.server.calls]
        assert len(set(paid)) == len(paid), "an answer was paid for twice"
        assert set(kept) == {hashlib.sha256(content).hexdigest() for content in paid}
        for content in set(paid) & set(self.inputs.answers):
            given, stored = self.inputs.answers[content][1], kept[hashlib.sha256(content).hexdigest()]
            assert descriptions(stored) == descriptions(given)
        for file in self.project.path.glob(".mlassay/store.sqlite"):
            with contextlib.closing(sqlite3.connect(file)) as store:
                assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    def start_afresh(self):
        shutil.rmtree(self.project.path / ".mlassay")
        self.server.calls.clear()


def descriptions(answer):
    return [label["description"] for label in answer["labelAnnotations"]]


@pytest.fixture
def runs(project, tmp_path):
    project.write("app.py", GATE)
    with GoogleServer(tmp_path) as server:
        yield LiveRuns(Inputs(project).traffic(), server, tmp_path / "scratch")


def test_the_answer_that_is_on_its_way_is_kept(runs):
    answer = runs.server.answer

    def answer_late(call):
        given = answer(call)
        time.sleep(1)  # by when the engine is dead
        return given

    runs.server.answer = answer_late
    assert runs.run(calls=1, seconds=0) == -signal.SIGKILL
    runs.check()
    assert len(runs.server.calls) == 1
    assert list(runs.project.path.glob(".mlassay/inbox/*")) == []


@pytest.mark.parametrize("kills", [4, pytest.param(100, marks=pytest.mark.full)])
def test_kills_at_random_moments(runs, kills):
    chance = random.Random(kills)
    started = time.monotonic()
    assert runs.run() == 1
    whole_run = time.monotonic() - started
    runs.start_afresh()
    while kills:
        unpaid = CALLS - len(runs.server.calls)
        # Most are aimed at the milliseconds in which an answer travels and is written.
        if unpaid and chance.random() < 0.7:
            status = runs.run(min(chance.randint(1, 4), unpaid), chance.uniform(0, 0.03))
        else:
            status = runs.run(0, whole_run * chance.random() ** 2)
        runs.check()
        assert status in (1, -signal.SIGKILL)
        kills -= status == -signal.SIGKILL
        if status == 1 or (not unpaid and chance.random() < 0.5):
            runs.start_afresh()
    assert runs.run() == 1
    runs.check()
    assert len(runs.server.calls) == CALLS
