"""Lets a notebook go on past the cells that fail here, for lack of their data, their packages or the network."""

import ast
import builtins
import contextlib
import sys
from typing import Any, Callable, Dict, Iterable, Iterator, List, Optional, Set

from . import definitions

_NAME = "_mlassay_cells_"
# Of a vocabulary or a list of classes. It is a prime, so that no other size is taken for a part of it.
_LENGTH = 53


class Absent:
    """The value of a statement that failed. Whatever is asked of it is absent too, but its length."""

    def __init__(self, cause: BaseException) -> None:
        self.__dict__["_mlassay_cause"] = cause

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __setattr__(self, name: str, value: Any) -> None:
        """It keeps nothing."""

    def __call__(self, *_: Any, **__: Any) -> Any:
        return self

    __getitem__ = __setitem__ = __call__

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __len__(self) -> int:
        return _LENGTH

    def __bool__(self) -> bool:
        return False


def cause_of_absence(names: Dict[str, Any], read: Iterable[str]) -> Optional[BaseException]:
    values = (names.get(name) for name in read)
    return next((vars(one)["_mlassay_cause"] for one in values if type(one) is Absent), None)


def make_absent(names: Dict[str, Any], changed: Iterable[str], cause: BaseException) -> None:
    """A module stays: one import of several may have failed."""
    names.update({name: Absent(cause) for name in changed if not isinstance(names.get(name), type(sys))})


class Cells:
    """Guards each statement of a notebook that is loaded for a target. Nothing absent is left for the target to see."""

    def __init__(self, target: str, on_made_up_size: Optional[Callable[[str], None]]) -> None:
        """Without a listener, no size is made up."""
        self._target = target
        self._on_made_up_size = on_made_up_size
        setattr(builtins, _NAME, self)

    @staticmethod
    def guard(statement: ast.stmt, changed: Set[str]) -> ast.stmt:
        read = definitions.globals_read_by(statement)
        if isinstance(statement, definitions.DEFINITIONS):  # its body runs later
            head = [*statement.decorator_list, *getattr(statement, "bases", ())]
            read = {name for part in head for name in definitions.globals_read_by(part)}
            changed = {statement.name}
        elif isinstance(statement, definitions.IMPORTS):
            changed = definitions.names_set_in([statement])
        return definitions.around(statement, f"with {_NAME}.statement({sorted(read)}, {sorted(changed)}): pass")

    def statement(self, read: List[str], changed: List[str]) -> Any:
        return self._guarded(sys._getframe(1).f_globals, read, changed)

    @contextlib.contextmanager
    def _guarded(self, names: Dict[str, Any], read: List[str], changed: List[str]) -> Iterator[None]:
        cause = cause_of_absence(names, read)
        try:
            yield
        except (Exception, SystemExit) as error:
            cause, sizes = cause or error, []
        else:
            sizes = [name for name in changed if type(names.get(name)) is int and self._on_made_up_size]
        if cause is None:
            return
        if self._target in changed:
            raise cause
        make_absent(names, set(changed) - set(sizes), cause)
        for name in sizes if self._on_made_up_size else ():
            self._on_made_up_size(name)  # type: ignore[misc]

    @staticmethod
    def finish() -> None:
        names = sys._getframe(1).f_globals
        for name in [name for name, value in names.items() if type(value) is Absent]:
            del names[name]

    @staticmethod
    def last_statement() -> ast.stmt:
        return ast.parse(f"{_NAME}.finish()").body[0]
