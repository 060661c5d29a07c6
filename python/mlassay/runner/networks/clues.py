"""What a network's source and layers give away about its inputs. The engine makes its guesses from these."""

import ast
import inspect
import linecache
import re
from typing import Any, Dict, Iterator, List

from ..base.channel import Message
from ..base.introspection import file_of
from ..source import syntax
from ..targets.callees import Callee
from . import shape_hints
from .leaves import count_weights

_MOST_EXAMPLES = 3
_MOST_LAYERS = 4
_MAKERS = {"rand", "randn", "zeros", "ones", "empty", "normal", "uniform", "Input"}
_LAYER_SIZES = (
    "in_channels",
    "in_features",
    "num_features",
    "num_channels",
    "embed_dim",
    "input_size",
    "num_embeddings",
)
_SHAPE_IN_TEXT = re.compile(r"[(\[]((?:\s*[\w*]+\s*,){1,4}\s*[\w*]+\s*)[)\]]|\b(\w(?:\s*x\s*\w){1,4})\b")


def describe(callee: Callee, framework: str) -> Message:
    names = getattr(callee.function, "__globals__", {})
    source = "".join(linecache.getlines(file_of(callee.function)))
    tree = ast.parse(source)
    owner = callee.receiver
    layers = [name for name, value in names.items() if inspect.isclass(value) and hasattr(value, "forward")]
    return {
        "framework": framework,
        "call": _parameters(callee, source, tree, names),
        "constructor": _parameters(owner, source, tree, names) if owner else [],
        "shapes": list(_made_shapes(tree))[:_MOST_EXAMPLES],
        "blocks": [
            name for name in layers if re.search("Block|Bottleneck|Layer$", name) and name != (owner and owner.name)
        ],
    }


def _parameters(callee: Callee, source: str, tree: ast.AST, names: Dict[str, Any]) -> List[Message]:
    hints, shapes = shape_hints.texts_of(callee.function), shape_hints.of_parameters(callee.function)
    described = []
    for position, parameter in enumerate(callee.parameters):
        name, default = parameter.name, parameter.default
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        described.append(
            {
                "name": name,
                "hint": hints.get(name, ""),
                "required": default is parameter.empty,
                "defaults_to_none": default is None,
                "default": default if type(default) is int else None,
                "examples": _examples(callee.name, position, name, source, tree, names),
                "axes": shapes[name].axes.split() if name in shapes else _axes(callee.function, name, tree),
                "dtype": shapes[name].dtype if name in shapes else "",
                "settings": _settings(name, hints.get(name, ""), names),
            }
        )
    return described


def _examples(callee: str, position: int, name: str, source: str, tree: ast.AST, names: Dict[str, Any]) -> List[str]:
    """What the file passes for it, or for any parameter of that name, where that needs only the module's names."""
    own: List[Any] = []
    other: List[Any] = []
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        is_own = syntax.callee(call).rpartition(".")[2] == callee
        (own if is_own else other).extend(keyword.value for keyword in call.keywords if keyword.arg == name)
        if is_own and not any(isinstance(value, ast.Starred) for value in call.args):
            own += call.args[position : position + 1]
    fixed = (node for node in own + other if all(_is_fixed(part, names) for part in ast.walk(node)))
    texts = (getattr(ast, "get_source_segment", lambda *_: None)(source, node) for node in fixed)
    return list(dict.fromkeys(text for text in texts if text and "\n" not in text and text != "None"))[:_MOST_EXAMPLES]


def _is_fixed(node: ast.AST, names: Dict[str, Any]) -> bool:
    if isinstance(node, ast.Call):
        return syntax.callee(node).endswith(("partial", "dict"))
    return not isinstance(node, ast.Name) or node.id in names or node.id == "dict"


def _axes(function: Any, name: str, tree: ast.AST) -> List[str]:
    """From `batch, time, _ = x.shape`, or else from a shape beside the name in a docstring or a comment."""
    first = function.__code__.co_firstlineno
    definition = next(
        (one for one in ast.walk(tree) if isinstance(one, syntax.FUNCTIONS) and syntax.first_line(one) == first), None
    )
    for node in definition.body if definition else ():
        if not isinstance(node, ast.Assign) or not isinstance(node.targets[0], ast.Tuple):
            continue
        if syntax.callee(node.value) in (name + ".shape", name + ".size"):
            return [syntax.dotted(part) for part in node.targets[0].elts]
    lines = linecache.getlines(file_of(function))[first - 1 : syntax.last_line(definition) if definition else first]
    remarks = (inspect.getdoc(function) or "").splitlines() + [line.partition("#")[2] for line in lines]
    for remark in remarks:
        found = _SHAPE_IN_TEXT.search(remark)
        if found and re.search(rf"\b{name}\b", remark[: found.start()]):
            return (
                re.split(r"\s*,\s*", found.group(1).strip()) if found.group(1) else re.split(r"\s*x\s*", found.group(2))
            )
    return []


def _settings(name: str, hint: str, names: Dict[str, Any]) -> Any:
    """The class of settings that a parameter takes, with its required fields."""
    is_settings = re.fullmatch("(config|cfg|cnf|args|params|hparams|settings)", name)
    classes = {key: value for key, value in names.items() if inspect.isclass(value) and not hasattr(value, "forward")}
    hinted = [
        key for key in classes if re.search(rf"\b{key}\b", hint) and classes[key].__module__ == names.get("__name__")
    ]
    guessed = [
        key for key in classes if is_settings and not hint and key.endswith(("Config", "Cfg", "Args", "Settings"))
    ]
    for key in hinted + guessed:
        try:
            parameters = inspect.signature(classes[key]).parameters.values()
        except (TypeError, ValueError):
            continue
        hints = {**shape_hints.texts_of(classes[key]), **shape_hints.texts_of(classes[key].__init__)}
        required = [
            one.name for one in parameters if one.default is one.empty and one.kind == one.POSITIONAL_OR_KEYWORD
        ]
        return {"class": key, "fields": [{"name": field, "hint": hints.get(field, "")} for field in required]}
    return None


def _made_shapes(tree: ast.AST) -> Iterator[List[int]]:
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if syntax.callee(call).rpartition(".")[2] in _MAKERS and call.args:
            sizes = [syntax.literal(size) for size in getattr(call.args[0], "elts", call.args)]
            if len(sizes) > 1 and all(type(size) is int and size > 1 for size in sizes[1:]):
                yield [size if type(size) is int else 1 for size in sizes]


def of_layer(layer: Any) -> Message:
    """The first inner layers that expect a size, and how many weights there are."""
    if not hasattr(layer, "named_modules"):
        return {}
    first: List[Any] = []
    for inner in layer.modules():
        sizes = (getattr(inner, name, None) for name in _LAYER_SIZES)
        size = next((one for one in (*sizes, *getattr(inner, "normalized_shape", ())[:1]) if type(one) is int), None)
        if size and len(first) < _MOST_LAYERS and not list(inner.children()):
            first.append([type(inner).__name__, size])
    return {"layers": first, "weights": count_weights(layer)}
