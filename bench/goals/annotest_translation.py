"""Rewrites a program's annotations in aNNoTest's language, and leaves every other line as it is."""

import ast
import inspect
from typing import Any

from mlassay import an

from .marked_programs import Fault, Program

MARKERS = {"generator": "generator()", "exclude": "exclude()"}


class Inexpressible(Exception):
    """The message is the annotation that aNNoTest lacks."""


def translate(program: Program) -> Program:
    if "annotest" in program.source:
        return program
    lines = [[line] for line in program.source.splitlines()]

    def replace(first: Any, last: Any, texts: list[str]) -> None:
        indent = " " * (len(lines[first.lineno - 1][0]) - len(lines[first.lineno - 1][0].lstrip()))
        lines[first.lineno - 1 : last.end_lineno] = [[] for _ in range(first.lineno, last.end_lineno + 1)]
        lines[first.lineno - 1] = [indent + text for text in texts]

    for node in ast.walk(ast.parse(program.source)):
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            replace(node.decorator_list[0], node.decorator_list[-1], _decorators(node.decorator_list))
        elif isinstance(node, ast.ImportFrom) and node.module == "mlassay":
            replace(node, node, ["from annotest import an_language as an"])
        elif isinstance(node, ast.Expr) and ast.unparse(node) == "an.module_test()":
            replace(node, node, ["an.annotest_module_test()"])
    faults = tuple(Fault(sum(map(len, lines[:line])), kind) for line, kind in program.faults)
    return Program(program.name, "".join(f"{line}\n" for group in lines for line in group), faults)


def _term(node: ast.expr) -> tuple[str, dict[str, Any]]:
    """The name of a call of `an`, and its arguments by name. A default is a value, and all else is syntax."""
    call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
    module, _, name = ast.unparse(call.func).partition(".")
    if module != "an":
        return "", {}
    bound = inspect.signature(getattr(an, name)).bind(*call.args, **{str(one.arg): one.value for one in call.keywords})
    bound.apply_defaults()
    return name, bound.arguments


def _decorators(nodes: list[ast.expr]) -> list[str]:
    texts, examples = [], []
    for node in nodes:
        match _term(node):
            case "", _:
                texts.append(f"@{ast.unparse(node)}")
            case "args", {"constraints": constraints}:
                texts += [f"@an.arg({name!r}, {_constraint(value)})" for name, value in constraints.items()]
            case "require", {"predicate": ast.Lambda(body=body)}:
                texts.append(f"@an.precondition({ast.unparse(body)!r})")
            case "require", {"predicate": ast.Constant(value=text)}:
                texts.append(f"@an.precondition({text!r})")
            case "cc_example", {"arguments": arguments}:
                examples.append(ast.unparse(ast.Tuple(arguments.elts)))
            case name, _ if name in MARKERS:
                texts.append(f"@an.{MARKERS[name]}")
            case name, _:
                raise Inexpressible(f"an.{name}")
    return texts + ([f"@an.cc_example([{', '.join(examples)}])"] if examples else [])


def _constraint(node: ast.expr) -> str:
    name, given = _term(node)
    match name:
        case "":
            return f"an.sampled([{ast.unparse(node)}])"
        case "bools":
            return "an.sampled([False, True])"
        case "froms":
            return _call("sampled", elements=given["elements"])
        case "objs":
            return f"an.obj({ast.unparse(given['generator'])})"
        case "anys" | "tuples":
            return f"an.{'multiple' if name == 'anys' else name}({', '.join(map(_constraint, given['members']))})"
        case "ints":
            return _call("integers", **_bounds(given))
        case "floats":
            flags = {flag: given[flag] for flag in ("exclude_min", "exclude_max", "allow_nan", "width")}
            return _call("floats", **_bounds(given), **flags, allow_infinity=given["allow_inf"])
        case "int_lists":
            return _call("integer_lists", min_len=given["min_len"], max_len=given["max_len"], **_bounds(given))
        case "lists" if _term(given["element"])[0] == "ints":
            bounds = _bounds(_term(given["element"])[1])
            return _call("integer_lists", min_len=given["min_len"], max_len=given["max_len"], **bounds)
        case "dicts":
            return _call("dictionaries", **given | {part: _constraint(given[part]) for part in ("keys", "values")})
        case "np_shapes":
            return _call("array_shapes", **given)
        case "np_arrays" if given["min"] is None and given["max"] is None:  # it can't bound the elements
            return _call("np_arrays", dtype=given["np_type"], shape=_shape(given["shape"]))
    raise Inexpressible(f"an.{name}")


def _shape(node: ast.expr) -> str:
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        return _constraint(node)
    axes = node.value.split()
    if len(set(filter(str.isidentifier, axes))) < len(axes):
        raise Inexpressible(f"the axes {node.value!r}")
    return _call("array_shapes", min_dims=len(axes), max_dims=len(axes), min_side=1, max_side=8)


def _bounds(given: dict[str, Any]) -> dict[str, Any]:
    return {"min_value": given["min"], "max_value": given["max"]}


def _call(name: str, **arguments: Any) -> str:
    texts = {key: ast.unparse(value) if isinstance(value, ast.AST) else value for key, value in arguments.items()}
    return f"an.{name}({', '.join(f'{key}={text}' for key, text in texts.items() if text is not None)})"
