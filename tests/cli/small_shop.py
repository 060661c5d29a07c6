"""A project with bugs of several kinds, for the tests of what is done with findings."""

import os
import subprocess
import sys

from provisions import ROOT

PRICES = """
    from mlassay import an

    def _share(total, n):
        return total / n  # bug

    @an.args(n=an.ints(0, 5))
    def each(n):
        return _share(10, n) if n < 4 else 0

    @an.args(n=an.ints(0, 5))
    def twice(n):
        return 2 * _share(10, n)

    @an.args(n=an.ints(0, 5))
    def sound(n):
        if n > 9:
            return 0
        return n
"""
LABELS = """
    from google.cloud import vision

    def is_dog(content):
        response = vision.ImageAnnotatorClient().label_detection(image=vision.Image(content=content))
        for label in response.label_annotations:
            if label.description == "dog":
                return True
        return False
"""
NAMES = """
    from mlassay import an

    @an.args(names=an.lists(an.texts()))
    def first(names):
        return names[0]  # bug

    def needs(something):
        return something
"""


def write_shop(project):
    for name, text in {"prices.py": PRICES, "labels.py": LABELS, "staff/names.py": NAMES}.items():
        project.write(name, text)
    return project


def run_pytest(folder, *arguments, env=None):
    """With the Python package of this checkout, and the engine beside the interpreter unless `env` names another."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("MLASSAY", "PYTEST"))}
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-rA", "-p", "no:cacheprovider", *map(str, arguments)],
        cwd=folder,
        env={
            **variables,
            "PATH": "/usr/bin:/bin",
            "PYTHONPATH": str(ROOT / "python"),
            "PYTHONDONTWRITEBYTECODE": "1",  # a fix may leave a file's size and second as they were
            **(env or {}),
        },
        capture_output=True,
        text=True,
        timeout=600,
    )


def outcomes(done):
    """Each test's id, with PASSED, FAILED or ERROR."""
    lines = done.stdout.rpartition("short test summary info")[2].splitlines()
    return {line.split()[1]: line.split()[0] for line in lines if line.startswith(("PASSED", "FAILED", "ERROR"))}
