"""Reads the files that mention a class or function, for the roots and the classes that may show how it is used.

A root is code that builds and calls things: a `script` or `__main__` block, a `docstring`'s example, a `snippet` of a
page, a `test`, or a `factory`, which is a function that needs no arguments.
"""

import ast
import importlib.util
import sys
from typing import Any, Dict, Iterable, Iterator, List, Set

from ..base.channel import Message
from ..networks.use_reader import tree_of
from ..source import notebooks, syntax
from ..source.project import Project
from . import snippets

_DEFINITIONS = (*syntax.FUNCTIONS, ast.ClassDef)


def survey(project: Project, subject: Any, home: str, files: List[Message]) -> Message:
    found: Message = {"roots": [], "users": []}
    for one in files:
        path = project.path_of(one["file"])
        if not notebooks.is_source(path):
            roots = (snippet for snippet in snippets.in_page(path) if _uses(snippet.statements, subject))
            found["roots"] += [_root("snippet", one["file"], snippet.line) for snippet in roots]
            continue
        try:
            body = tree_of(path).body
        except (SyntaxError, ValueError):
            continue
        if one["file"] == home or (_uses(body, subject) and _may_import(body, project)):
            _survey_module(body, subject.__name__, one, found)
    return found


def _root(kind: str, file: str, line: int, name: str = "") -> Message:
    return {"kind": kind, "file": file, "line": line, "name": name}


def _words(nodes: Iterable[ast.AST]) -> Set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {getattr(part, "id", None) or getattr(part, "attr", "") for part in parts}


def _uses(statements: List[ast.stmt], subject: Any) -> bool:
    """Whether the code has that name, and doesn't plainly mean something else by it."""
    name, package = subject.__name__, subject.__module__.partition(".")[0]
    for node in statements:
        if isinstance(node, _DEFINITIONS) and node.name == name:
            return False
        if isinstance(node, ast.ImportFrom) and not node.level and any(one.name == name for one in node.names):
            # The packages above the subject are loaded, and so is any other module that could have it from there.
            source = sys.modules.get(node.module or "")
            is_sibling = (node.module or "").startswith(package + ".")
            return getattr(source, name, None) is subject or (source is None and not is_sibling)
    return name in _words(statements)


def _may_import(body: List[ast.stmt], project: Project) -> bool:
    """Whether the module imports anything that may be the project's. Otherwise it means something else by the name."""
    imports = [node for one in body for node in ast.walk(one) if isinstance(node, (ast.Import, ast.ImportFrom))]
    names = [getattr(node, "module", None) or alias.name for node in imports for alias in node.names]
    if any(getattr(node, "level", 0) for node in imports):
        return True
    return any(not _is_installed(name.partition(".")[0], project) for name in names)


def _is_installed(package: str, project: Project) -> bool:
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):  # it is loaded, and has no spec
        return True
    return spec is not None and spec.origin is not None and project.name_of(spec.origin) is None


def _leading_names(body: List[ast.stmt], name: str) -> List[str]:
    """It, then the module's functions and variables that lead to it, the nearest first."""
    mentions: Dict[str, Set[str]] = {}
    for node in body:
        defined = (
            [node.name] if isinstance(node, syntax.FUNCTIONS) else map(syntax.dotted, getattr(node, "targets", ()))
        )
        mentions.update(dict.fromkeys(defined, _words([node])))
    leading = [name]
    for known in leading:
        leading += [other for other, words in mentions.items() if known in words and other not in leading]
    return leading


def _survey_module(body: List[ast.stmt], name: str, module: Message, found: Message) -> None:
    file, leading = module["file"], _leading_names(body, name)
    calls = [call for node in body if not isinstance(node, _DEFINITIONS) for call in _calls_in(node)]
    first = next((call for call in calls if _words([call.func]).intersection(leading)), None)
    if first is not None:
        found["roots"].append(_root("script", file, first.lineno))
    for node in (one for one in body if isinstance(one, _DEFINITIONS)):
        is_test = module["is_test"] and (isinstance(node, ast.ClassDef) or node.name.startswith("test"))
        if node.name == name:
            if ">>>" in (ast.get_docstring(node) or ""):
                found["roots"].append(_root("docstring", file, node.lineno, name))
        elif not _words(node.body).intersection(leading) and not _words(_defaults(node)).intersection(leading):
            continue
        elif is_test:
            found["roots"].append(_root("test", file, node.lineno, node.name))
        elif isinstance(node, ast.ClassDef):
            found["users"].append({"file": file, "line": node.lineno, "name": node.name})
        elif len(node.args.defaults) == len(node.args.args) and None not in node.args.kw_defaults:
            found["roots"].append(_root("factory", file, node.lineno, node.name))


def _calls_in(node: ast.AST) -> Iterator[ast.Call]:
    return (part for part in ast.walk(node) if isinstance(part, ast.Call))


def _defaults(node: Any) -> List[ast.AST]:
    return [node.args] if isinstance(node, syntax.FUNCTIONS) else []
