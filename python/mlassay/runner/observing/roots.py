"""Runs a root for the examples that it shows, one statement at a time, and cuts short what would take long."""

import ast
import contextlib
import functools
import importlib
import inspect
import os
import signal
import sys
from types import ModuleType
from typing import Any, Callable, Dict, Iterator, List, Optional

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..networks.leaves import count_weights
from ..networks.shortcuts import for_large_tensors
from ..networks.untrained import zeroed_weights
from ..source import absent, definitions, notebooks, syntax
from ..source.project import Project
from ..targets.callees import family_of
from . import project_tests, snippets
from .recorder import Recorder

_MOST_REPEATS = 3
_SECONDS = 10  # of the processor's time, for a statement
_IMPORTS = (ast.Import, ast.ImportFrom)


class _Cut(BaseException):
    """The statement has shown its calls."""


def run(project: Project, root: Message) -> Message:
    return _Root(project, root).run()


class _Root:
    def __init__(self, project: Project, root: Message) -> None:
        self._project = project
        self._root = root
        self._path = project.path_of(root["file"])
        self._recorder = Recorder(project, self._on_outer_call)
        self._calls: Dict[str, int] = {}
        self._skipped_a_call = False
        self._is_sound = True  # no step has failed, which might be why a later one does

    def run(self) -> Message:
        signal.signal(signal.SIGVTALRM, _cut)
        after_import("torch", lambda torch: setattr(torch.Tensor, "backward", _cut))
        after_import("flax.linen", _run_on_shapes)
        self._project.extend_path(self._root["module"])
        if self._root["kind"] == "snippet":
            self._run_snippet()
        else:
            self._run_in(self._load())
        return {"examples": self._recorder.examples, "skipped_a_call": self._skipped_a_call}

    def _run_in(self, names: Dict[str, Any]) -> None:
        kind, subject = self._root["kind"], names.get(self._root["name"])
        if kind == "docstring":
            self._execute(snippets.statements_of(inspect.getdoc(subject) or ""), {**_usual_names(), **names}, "<text>")
        elif kind == "factory" and callable(subject):
            self._attempt(subject)
        elif kind == "test":
            for test in project_tests.calls_of(subject, names, self._project):
                self._is_sound = test.should_pass
                self._attempt(test.run)

    def _run_snippet(self) -> None:
        """Pages often import only once."""
        earlier = [one for one in snippets.in_page(self._path) if one.line <= self._root["line"]]
        own = earlier.pop().statements
        used = {node.id for statement in own for node in ast.walk(statement) if isinstance(node, ast.Name)}
        used -= {name for statement in own for name in _imported_by(statement)}
        imports = [one for snippet in earlier for one in snippet.statements if used.intersection(_imported_by(one))]
        self._execute(imports + own, {**_usual_names(), "__name__": "__main__"}, self._path)

    def _load(self) -> Dict[str, Any]:
        """Under its usual name, so that a case can import its classes."""
        with open(self._path, "rb") as file:
            body = ast.parse(file.read(), self._path).body
        name = self._root["module"]["name"]
        if "." in name:
            self._attempt(functools.partial(importlib.import_module, name.rpartition(".")[0]), is_import=True)
        module = sys.modules.get(name)
        if getattr(module, "__file__", None) != self._path:
            module = self._project.blank_module(name, self._path)
            if notebooks.is_notebook(self._path):
                os.chdir(os.path.dirname(self._path))
            self._execute(body, vars(module), self._path)
        assert isinstance(module, ModuleType)
        for block in body if self._root["kind"] == "script" else ():
            if isinstance(block, ast.If) and syntax.is_main_test(block.test):
                sys.argv[:] = [self._path]
                self._execute(block.body, vars(module), self._path)
        return vars(module)

    def _execute(self, statements: List[ast.stmt], names: Dict[str, Any], path: str) -> None:
        flags = 0
        for statement in statements:
            tree = ast.parse("")
            tree.body = notebooks.awaiting(statement) if notebooks.is_notebook(path) else [statement]
            with contextlib.suppress(SyntaxError):  # as for a `return` that a page shows alone
                code = compile(tree, path, "exec", flags, True)
                flags |= code.co_flags & getattr(
                    getattr(__import__("__future__"), "annotations", 0), "compiler_flag", 0
                )
                step = functools.partial(exec, code, names)
                if notebooks.is_notebook(path):
                    self._attempt_in_notebook(step, statement, names)
                else:
                    self._attempt(step, isinstance(statement, _IMPORTS))

    def _attempt_in_notebook(self, step: Callable[[], Any], statement: ast.stmt, names: Dict[str, Any]) -> None:
        """What it fails to set is absent, so that the later cells still build their models."""
        if not isinstance(statement, definitions.DEFINITIONS):
            self._is_sound &= absent.cause_of_absence(names, definitions.globals_read_by(statement)) is None
        error = self._attempt(step, isinstance(statement, _IMPORTS))
        if error is not None:
            absent.make_absent(names, definitions.names_set_in([statement]) - set(names), error)

    def _attempt(self, step: Callable[[], Any], is_import: bool = False) -> Optional[BaseException]:
        self._calls.clear()
        shortcuts = contextlib.ExitStack() if is_import else for_large_tensors()
        try:
            with _limited(0 if is_import else _SECONDS), zeroed_weights(), self._recorder.recording(), shortcuts:
                step()
        except _Cut as cut:
            self._is_sound = False
            return cut
        except BaseException as error:
            if self._is_sound:
                self._recorder.note_failure(error)
            self._is_sound &= is_import
            return error
        return None

    def _on_outer_call(self, key: str, layer: Any) -> None:
        self._calls[key] = self._calls.get(key, 0) + 1
        is_huge = family_of(type(layer)) == "torch" and count_weights(layer) > self._root["most_weights"]
        if is_huge and key.endswith(".forward"):
            self._skipped_a_call = True
            raise _Cut
        if self._calls[key] > _MOST_REPEATS:
            raise _Cut


def _cut(*_: Any, **__: Any) -> None:
    raise _Cut


def _run_on_shapes(linen: Any) -> None:
    from ..networks import flax_calls

    flax_calls.run_on_shapes(linen)


@contextlib.contextmanager
def _limited(seconds: float) -> Iterator[None]:
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _usual_names() -> Dict[str, Any]:
    """Examples take these for granted."""
    modules = {"torch": "torch", "nn": "torch.nn", "np": "numpy", "tf": "tensorflow", "jnp": "jax.numpy"}
    return {name: sys.modules[module] for name, module in modules.items() if module in sys.modules}


def _imported_by(statement: ast.stmt) -> List[str]:
    aliases = statement.names if isinstance(statement, _IMPORTS) else []
    return [name for alias in aliases for name in syntax.bound_by(alias)]
