"""Imports a script for its classes alone, where it can't be imported whole: it may want data, options or hours."""

import ast
from typing import Callable, Iterable, List, Optional, Set

from . import syntax

MARK = "_mlassay_only_definitions_"  # among the module's names
DEFINITIONS = (*syntax.FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_FORGET_EMPTY = """
for _mlassay_name_ in {}:
    if isinstance(globals().get(_mlassay_name_), (dict, list, set)) and not globals()[_mlassay_name_]:
        del globals()[_mlassay_name_]
"""


Guard = Callable[[ast.stmt, Set[str]], ast.stmt]  # wraps a statement, given the names that it sets or changes


def plan(
    tree: ast.Module,
    target: str,
    guard: Optional[Guard] = None,
    dropped: Iterable[ast.stmt] = (),
    wanted: Iterable[ast.stmt] = (),
) -> Callable[[], None]:
    """Keeps the imports, the definitions, and what sets the names that the target or a class reads. Each may fail."""
    needed = _needed_names(tree.body, target)
    kept = {id(one) for one in tree.body if _is_declaration(one) or _names_set_by(one) & needed}
    kept = kept.union(map(id, wanted)).difference(map(id, dropped))
    tolerated = guard or _tolerated
    written = {id(one) for one in tree.body if getattr(one, "module", None) != "__future__"}
    modules = names_set_in([one for one in tree.body if isinstance(one, IMPORTS)])

    def apply() -> None:
        body = [one for one in tree.body if id(one) in kept or id(one) not in written]
        tree.body = [tolerated(one, _names_set_by(one) - modules) if id(one) in written else one for one in body]
        first = sum(getattr(one, "module", None) == "__future__" for one in tree.body)
        tree.body.insert(first, ast.parse(f"{MARK} = True").body[0])
        # Something that did not run would have filled these.
        tree.body += ast.parse(_FORGET_EMPTY.format(sorted(needed))).body

    return apply


def names_set_in(body: List[ast.stmt]) -> Set[str]:
    """With "*" where an import may set any."""
    defined = {one.name for one in body if isinstance(one, DEFINITIONS)}
    nodes = [node for one in body for node in ast.walk(one)]
    defined.update(name for node in nodes if isinstance(node, ast.Global) for name in node.names)
    defined.update(node.name for node in nodes if isinstance(node, ast.alias) and node.name == "*")
    others = (node for one in body if not isinstance(one, DEFINITIONS) for node in ast.walk(one))
    return defined.union(*map(syntax.bound_by, others))


def names_changed_by(statement: ast.stmt) -> Set[str]:
    return {statement.name} if isinstance(statement, DEFINITIONS) else _names_set_by(statement)


def _is_declaration(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.If, ast.Try)) and not _is_main_block(statement):
        return any(isinstance(node, IMPORTS + DEFINITIONS) for node in ast.walk(statement))
    return isinstance(statement, IMPORTS + DEFINITIONS) or "sys.path" in map(syntax.dotted, ast.walk(statement))


def _is_main_block(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and syntax.is_main_test(statement.test)


def _names_set_by(statement: ast.stmt) -> Set[str]:
    """Or changed, as by `parser.add_argument(...)`. A loop is taken for work, and sets none."""
    if isinstance(statement, DEFINITIONS):
        return set()
    if _is_main_block(statement) or any(isinstance(node, (ast.For, ast.While)) for node in ast.walk(statement)):
        return set()
    nodes = list(ast.walk(statement))
    calls = [getattr(node.value, "func", None) for node in nodes if isinstance(node, ast.Expr)]
    changed = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    changed += [call.value for call in calls if isinstance(call, ast.Attribute)]
    return {node.id for one in changed for node in ast.walk(one) if isinstance(node, ast.Name)}


def _needed_names(body: List[ast.stmt], target: str) -> Set[str]:
    modules = names_set_in([one for one in body if isinstance(one, IMPORTS)])
    needed = {one.name for one in body if isinstance(one, ast.ClassDef)} | {target}
    known = -1
    while known < len(needed):
        known = len(needed)
        for statement in body:
            is_definition = isinstance(statement, DEFINITIONS)
            if needed & ({getattr(statement, "name")} if is_definition else _names_set_by(statement)):
                needed |= globals_read_by(statement) - modules
    return needed


def globals_read_by(statement: ast.AST) -> Set[str]:
    """A function's own variables often have the names of a script's."""
    if isinstance(statement, ast.ClassDef):
        parts = [*statement.bases, *statement.decorator_list, *statement.body]
        return {name for part in parts for name in globals_read_by(part)}
    nodes = list(ast.walk(statement))
    own = {name for node in nodes for name in ([node.arg] if isinstance(node, ast.arg) else syntax.bound_by(node))}
    read = {node.id for node in nodes if isinstance(node, ast.Name)}
    if not isinstance(statement, syntax.FUNCTIONS):
        return read
    defaults = {node.id for node in ast.walk(statement.args) if isinstance(node, ast.Name)}
    return (read - own) | defaults


def _tolerated(statement: ast.stmt, changed: Set[str]) -> ast.stmt:
    """Where it fails, what it was to change is taken away, so that nothing runs on a half-made value."""
    forgetting = "".join(f"globals().pop({name!r}, None); " for name in sorted(changed))
    return around(statement, f"try: pass\nexcept (Exception, SystemExit): {forgetting}pass")


def around(statement: ast.stmt, block: str) -> ast.stmt:
    """The block, with the statement for its body."""
    guard = ast.parse(block).body[0]
    for node in ast.walk(guard):
        ast.copy_location(node, statement)
    setattr(guard, "body", [statement])
    return guard
