"""Runs one of the two packages as the engine does."""

import json
import os
import subprocess
import sys
import tempfile

from provisions import ROOT


class Process:
    def __init__(self, module, env=None, python=sys.executable):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("MLASSAY_")}
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._process = subprocess.Popen(
            [python, "-B", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env={**inherited, "PYTHONPATH": str(ROOT / "python"), "OMP_NUM_THREADS": "1", **(env or {})},
        )

    def send(self, line):
        print(line, file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        assert reply, self.stderr
        return json.loads(reply)

    def ask(self, **request):
        return self.send(json.dumps(request, default=str))

    @property
    def stderr(self):
        self._errors.seek(0)
        return self._errors.read()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        """It must end when its input does, and must have printed nothing but replies."""
        try:
            rest, _ = self._process.communicate(timeout=60)
        finally:
            self._process.kill()
            self._errors.close()
        assert (rest, self._process.returncode) == ("", 0)
