"""Where a module's coverage probes go, and the rewrite that puts them there.

The outline and the rewrite number probes by the same walk, so the engine can match the two.
"""

import ast
import sys
from typing import Any, Iterator, List, NamedTuple, Optional

from . import syntax

# One underscore, because a class would mangle a name with two.
HIT = "_mlassay_hit_"


class Probe(NamedTuple):
    node: Any
    field: str
    position: Optional[int]  # of an operand in the field's list
    is_branch: bool  # other probes only guide the search


def find(node: ast.AST) -> Iterator[Probe]:
    if syntax.is_compiled(node):
        return
    yield from _probes_of(node)
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns"):
            continue  # programs read these as text
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from find(child)


def _probes_of(node: Any) -> List[Probe]:
    if isinstance(node, (ast.If, ast.While)) and _is_fixed(node.test):
        return []
    if isinstance(node, (ast.If, ast.While, ast.For, ast.AsyncFor, ast.IfExp)):
        return [Probe(node, "body", None, True), Probe(node, "orelse", None, True)]
    if type(node).__name__ == "match_case":
        return [Probe(node, "body", None, True)]
    if isinstance(node, ast.ExceptHandler):
        return [Probe(node, "body", None, False)]
    if isinstance(node, ast.BoolOp):
        return [Probe(node, "values", position, False) for position in range(1, len(node.values))]
    if isinstance(node, (ast.ListComp, ast.SetComp, ast.GeneratorExp)):
        return [Probe(node, "elt", None, False)]
    return []


def _is_fixed(test: ast.AST) -> bool:
    return (
        syntax.literal(test) is not syntax.NOT_LITERAL
        or syntax.is_main_test(test)
        or syntax.dotted(test).endswith("TYPE_CHECKING")
    )


def insert(tree: ast.AST, first_number: int) -> int:
    """Rewrites the tree in place, and gives the number of probes."""
    probes = list(find(tree))
    for number, probe in enumerate(probes, first_number):
        place = getattr(probe.node, probe.field)
        if probe.position is not None:
            place[probe.position] = _after_hit(number, place[probe.position])
        elif isinstance(place, list):
            anchor = place[0] if place else probe.node
            place.insert(0, ast.copy_location(ast.Expr(_hit(number, anchor)), anchor))
        elif not isinstance(place, ast.Starred):
            setattr(probe.node, probe.field, _after_hit(number, place))
    return len(probes)


def _hit(number: int, anchor: ast.AST) -> ast.expr:
    constant = ast.Constant(number) if sys.version_info >= (3, 8) else getattr(ast, "Num")(number)
    call = ast.Call(ast.Name(HIT, ast.Load()), [constant], [])
    for node in (call, call.func, constant):
        ast.copy_location(node, anchor)
    return call


def _after_hit(number: int, value: ast.expr) -> ast.expr:
    # A hit gives None, so `or` passes the value on without testing it.
    return ast.copy_location(ast.BoolOp(ast.Or(), [_hit(number, value), value]), value)
