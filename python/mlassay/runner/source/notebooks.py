"""Runs a notebook, which the mirror holds as Python under the notebook's own name."""

import ast
import builtins
from importlib.machinery import SourceFileLoader
from typing import Any, Callable, Dict, Iterator, List, Set

from . import definitions, syntax

_AWAITS = "_mlassay_awaits_"
_COROUTINE = f"async def _(): global _\n{_AWAITS}(globals().pop('<module>')())"
_loops: List[Any] = []


def is_notebook(path: str) -> bool:
    return path.endswith(".ipynb")


def is_source(path: str) -> bool:
    return path.endswith(".py") or is_notebook(path)


def stands_for_magic(line: str) -> bool:
    """For one that sets names. The engine writes it so."""
    return line.lstrip().startswith("if 0: ")


def loader_for(name: str, path: str) -> Any:
    """Python finds one by a file's ending."""
    return SourceFileLoader(name, path) if is_notebook(path) else None


class _Shell:
    """What `get_ipython()` gives. Like the magics, its parts do nothing."""

    def __getattr__(self, name: str) -> "_Shell":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> "_Shell":
        return self


def add_usual_names(names: Dict[str, Any]) -> None:
    """Among the builtins, these would make libraries believe that they run in IPython."""
    names.update(display=lambda *_, **__: None, get_ipython=_Shell)
    setattr(builtins, _AWAITS, _run_coroutine)


def _run_coroutine(coroutine: Any) -> None:
    import asyncio  # only here, since it is slow to import

    if not _loops:
        _loops.append(asyncio.new_event_loop())  # one for all cells, as in Jupyter
    _loops[0].run_until_complete(coroutine)


def awaiting(statement: ast.stmt) -> List[ast.stmt]:
    """A cell may `await` outside any function."""
    own = list(_outside_functions(statement))
    if not any(
        isinstance(node, (ast.Await, ast.AsyncFor, ast.AsyncWith)) or getattr(node, "is_async", 0) for node in own
    ):
        return [statement]
    wrapper: Any = ast.parse(_COROUTINE)
    for node in ast.walk(wrapper):
        ast.copy_location(node, statement)
    function = wrapper.body[0]
    function.name = "<module>"
    function.body[0].names = sorted({"_", *(name for node in own for name in syntax.bound_by(node))})
    function.body.append(statement)
    return list(wrapper.body)


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    if not isinstance(node, (*syntax.FUNCTIONS, ast.Lambda)):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def plan_for(tree: ast.Module, target: str, guard: definitions.Guard) -> Callable[[], None]:
    """Keeps what the target needs, as it was when the notebook last used that definition."""
    later = tree.body[_last_use(tree.body, target) + 1 :]
    bound = definitions.names_set_in(tree.body[: len(tree.body) - len(later)]) - {"*"}
    rebinding = [one for one in later if definitions.names_changed_by(one) & bound]
    # As in `an.args(...)(function)`.
    annotating = [one for one in tree.body if "an" in definitions.globals_read_by(one)]
    return definitions.plan(tree, target, guard, dropped=rebinding, wanted=annotating)


def _last_use(body: List[ast.stmt], target: str) -> int:
    """Before its name is defined again. Where nothing uses it, that is the last statement before then."""
    written, _, version = target.rpartition("__v")
    written = written if version.isdigit() else target
    names = [getattr(one, "name", "") for one in body]
    if target not in names:
        return len(body)
    first = names.index(target)
    again = (at for at, name in enumerate(names) if at > first and written in (name, name.rpartition("__v")[0]))
    end = next(again, len(body))
    users: Set[str] = {written}
    last = end - 1
    for at in range(first + 1, end):
        if definitions.globals_read_by(body[at]) & users:
            users |= definitions.names_changed_by(body[at])
            last = last if isinstance(body[at], definitions.DEFINITIONS) else at
    return last
