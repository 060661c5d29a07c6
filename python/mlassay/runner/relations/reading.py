"""What the relations read in the project's source, and the one-line repairs that they write for it."""

import ast
import functools
import inspect
from typing import Any, Iterator, List, Optional, Tuple

from ..base.channel import Message
from ..base.introspection import file_of
from ..source import syntax
from ..source.project import Project

_parse = functools.lru_cache(maxsize=16)(ast.parse)


def _spans(node: Any, line: int) -> bool:
    return bool(node.lineno <= line <= getattr(node, "end_lineno", node.lineno))


def _assigned(node: Any) -> Iterator[Tuple[Any, Any]]:
    """Each target of an assignment with its value, also where two tuples are paired."""
    value = getattr(node, "value", None)
    for target in () if value is None else getattr(node, "targets", [getattr(node, "target", None)]):
        is_paired = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
        yield from zip(target.elts, getattr(value, "elts")) if is_paired else [(target, value)]


class Reader:
    def __init__(self, project: Project) -> None:
        self._project = project

    def _text_of(self, file: str) -> str:
        with open(self._project.path_of(file), "rb") as source:
            return self._project.text_of(file, source.read())

    def statement_at(self, place: Message) -> Optional[ast.stmt]:
        """The innermost one."""
        tree = _parse(self._text_of(place["file"]))
        around = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and _spans(node, place["line"])]
        return around[-1] if around else None

    def calls_at(self, place: Message) -> List[ast.Call]:
        statement = self.statement_at(place)
        parts = ast.walk(statement) if statement else ()
        return [node for node in parts if isinstance(node, ast.Call) and _spans(node, place["line"])]

    def methods_of(self, kind: type) -> Iterator[Tuple[str, Any]]:
        """Each with its file, for the class and its bases in the project."""
        for base in inspect.getmro(kind):
            file = self._project.name_of(file_of(base))
            for node in ast.walk(_parse(self._text_of(file))) if file else ():
                if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                    yield from ((str(file), one) for one in node.body if isinstance(one, syntax.FUNCTIONS))

    def assignment_of(self, kind: type, name: str) -> Optional[Tuple[Message, Any]]:
        """The place and the value of the first `self.name = ...` that gives it more than None."""
        for file, method in self.methods_of(kind):
            for node in ast.walk(method):
                for target, value in _assigned(node):
                    if syntax.dotted(target) == "self." + name and syntax.literal(value) is not None:
                        return {"file": file, "line": getattr(node, "lineno"), "function": method.name}, value
        return None

    def imported_name(self, file: str, dotted: str) -> str:
        """How the file spells something of a library, or nothing if its imports don't lead there."""
        for node in _parse(self._text_of(file)).body:
            prefix = node.module + "." if isinstance(node, ast.ImportFrom) and node.module else ""
            for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else ():
                whole = prefix + alias.name
                if (dotted + ".").startswith(whole + ".") and "." in whole:
                    return (alias.asname or alias.name) + dotted[len(whole) :]
        imports = (node for node in _parse(self._text_of(file)).body if isinstance(node, ast.Import))
        names = [alias.name for node in imports for alias in node.names if alias.asname is None]
        return dotted if dotted.partition(".")[0] in names else ""

    def around(self, file: str, node: Any, before: str, after: str) -> Optional[Message]:
        """The repair that puts text before and after a node. None unless that changes just one line."""
        last = getattr(node, "end_lineno", None)
        if last is None or (before and after and last != node.lineno):
            return None
        number = node.lineno if before else last
        line = self._text_of(file).split("\n")[number - 1].encode()
        start = node.col_offset if before else 0
        end = node.end_col_offset if after else len(line)
        text = line[:start] + before.encode() + line[start:end] + after.encode() + line[end:]
        return {"file": file, "line": number, "text": text.decode(), "is_new": False}
