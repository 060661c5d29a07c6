"""Run by test_rewrite_stdlib.py in another interpreter, from 3.6 on. Prints one line of JSON."""

import ast
import builtins
import importlib
import json
import os
import sys
import tokenize
import types
import unittest

from mlassay.runner.source import probes
from mlassay.runner.tracking.session import Tracking

LIBRARY = os.path.dirname(os.__file__)


def rewritten(path, tracking):
    with tokenize.open(path) as file:
        tree = ast.parse(file.read(), path)
    probes.insert(tree, 0)
    tracking.rewrite(tree, path)
    return compile(tree, path, "exec", dont_inherit=True)


class Outcomes(unittest.TestResult):
    def report(self):
        kinds = {"failed": self.failures, "raised": self.errors, "skipped": self.skipped}
        return {"ran": self.testsRun, **{kind: sorted(test.id() for test, _ in found) for kind, found in kinds.items()}}


def run_tests(name, mode):
    path = os.path.join(LIBRARY, name + ".py")
    tracking = Tracking(lambda file: file if file == path else None)
    hits = set()
    setattr(builtins, probes.HIT, hits.add)
    tracking.tracker.begin()
    if mode == "rewritten":
        module = sys.modules[name] = types.ModuleType(name)
        module.__file__ = path
        exec(rewritten(path, tracking), vars(module))
    suite = unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module("test.test_" + name))
    hits.clear()
    outcomes = Outcomes()
    suite.run(outcomes)
    for _, trace in outcomes.failures + outcomes.errors:
        print(trace, file=sys.stderr)
    return {"outcomes": outcomes.report(), "hits": len(hits), "clauses": len(tracking.tracker.path.clauses)}


def compile_sample(step):
    names = sorted(name for name in os.listdir(LIBRARY) if name.endswith(".py"))[:: int(step)]
    names += ["asyncio/tasks.py", "dataclasses.py", "typing.py", "annotationlib.py"]  # for the newest syntax
    paths = [path for path in (os.path.join(LIBRARY, name) for name in names) if os.path.exists(path)]
    return [path for path in paths if "_mlassay_" in rewritten(path, Tracking(lambda _: None)).co_names]


if __name__ == "__main__":
    print("\n" + json.dumps({"test": run_tests, "compile": compile_sample}[sys.argv[1]](*sys.argv[2:])))
