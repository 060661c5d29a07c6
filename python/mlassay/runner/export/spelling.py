"""Spells a case as the plain Python that a person would write for it."""

import ast
import builtins
import enum
import inspect
import keyword
import linecache
import sys
from typing import Any, Dict, List, Set, Tuple

from ..base.channel import Message
from ..cases import arrays
from ..cases.values import named
from ..describe import Describer
from ..networks import is_given
from ..networks.layers import is_call, kind_of_layer
from ..networks.leaves import framework_of
from ..targets.callees import Callee
from ..targets.recorder import site_of
from .literals import bracketed, literal

_MOST_ELEMENTS_SHOWN = 12
_MOST_YIELDS = 100
_PACKAGES = {"numpy": "numpy", "torch": "torch", "tensorflow": "tensorflow", "jax": "jax.numpy"}


class NotPlain(Exception):
    """Only the runner can make this case."""


def spellings(request: Message, describer: Describer, load: Message) -> List[Message]:
    """The simplest first. Whether one does what the case did is for the engine to try."""
    found: List[Message] = []
    kind = request["kind"]
    for is_exact in (False, True) if kind in ("crash", "postcondition") else (True,):
        for goes_backward in (False, True) if kind in ("crash", "non-finite") else (False,):
            try:
                spelled = _Speller(request, describer, load, is_exact).test(goes_backward)
            except NotPlain:
                continue
            if spelled not in found:
                found.append(spelled)
    return found


class _Speller:
    def __init__(self, request: Message, describer: Describer, load: Message, is_exact: bool) -> None:
        self._request = request
        self._describer = describer
        self._load = load
        self._is_exact = is_exact  # otherwise, an array holds the value nearest to zero
        self._recipe = request["input"]["call"]
        self._callee = describer.callees[self._recipe["callee"]]
        self._imports: Set[str] = set()
        self._setup: List[str] = []
        self._receiver = "model" if kind_of_layer(self._callee) else "instance"

    def test(self, goes_backward: bool) -> Message:
        kind = self._request["kind"]
        condition, names = self._condition() if kind == "postcondition" else ("", [])
        if self._request["is_random"]:
            self._setup.append(f"{self._helper('seed')}({self._request['seed']})")
        call, tensors = self._target_call(names)
        for name in names:
            self._bind_for_condition(name)
        if kind == "hang":
            block = _within(f"{self._helper('time_limit')}({self._request['timeout']:g})", [call])
        elif goes_backward:
            block = self._backward(call, tensors)
        elif kind == "non-finite":
            block = [f"{self._helper('assert_finite')}({call})"]
        elif kind == "postcondition":
            block = [f"result = {call}", f"assert {condition}"]
        else:
            block = [call] if kind else self._expectation(call)
        body = self._setup + block
        refusals = self._callee.refusals + (self._callee.receiver.refusals if self._callee.receiver else ())
        if kind and self._request["may_refuse"]:
            body = _within(f"{self._helper('refusal_allowed')}()", body)
        if kind and refusals:
            suppress = self._imported("contextlib", "suppress")
            body = _within(f"{suppress}({', '.join(map(self._definition, refusals))})", body)
        return {"imports": sorted(self._imports), "body": body}

    def _target_call(self, needed: List[str]) -> Tuple[str, List[str]]:
        """With the names of the PyTorch tensors that it is given."""
        callee, recipe = self._callee, self._recipe
        layer = kind_of_layer(callee)
        is_training = bool(recipe["axes"].get("training"))
        if "receiver" in recipe:
            if callee.receiver is None or callee.receiver.owner is None or layer == "flax":
                raise NotPlain
            mode = (".train()" if is_training else ".eval()") if layer == "torch" else ""
            self._setup.append(f"{self._receiver} = {self._call(recipe['receiver'])}{mode}")
        values, tensors = {}, []
        for name, inner in recipe["arguments"].items():
            values[name] = self._value(inner)
            array = inner.get("array") if isinstance(inner, dict) else None
            if (array or name in needed) and name.isidentifier():
                self._setup.append(f"{name} = {values[name]}")
                values[name] = name
            if array and array["framework"] == "torch" and "float" in array["dtype"]:
                tensors.append(name)
        if layer == "keras" and "training" not in values:
            values["training"] = repr(is_training)
        arguments = _arguments(callee, values)
        if "receiver" not in recipe:
            name = self._load["name"]
            name = name.rpartition(".")[0] if callee.owner and name.endswith(("__init__", "__new__")) else name
            return self._finished(f"{self._imported(self._load['module']['name'], name)}({arguments})"), tensors
        member = self._receiver if is_call(callee) else f"{self._receiver}.{callee.name}"
        if callee.accessor in ("fset", "fdel"):
            extra = "".join(f", {value}" for value in values.values())
            return f'{callee.accessor[1:]}attr({self._receiver}, "{callee.name}"{extra})', tensors
        return member if callee.accessor else self._finished(f"{member}({arguments})"), tensors

    def _finished(self, call: str) -> str:
        function = self._callee.function
        if inspect.iscoroutinefunction(function):
            return f"{self._package('asyncio')}.run({call})"
        if inspect.isgeneratorfunction(function):
            return f"list({self._imported('itertools', 'islice')}({call}, {_MOST_YIELDS}))"
        if inspect.isasyncgenfunction(function):
            raise NotPlain
        return call

    def _backward(self, call: str, tensors: List[str]) -> List[str]:
        is_layer = kind_of_layer(self._callee) == "torch"
        if not tensors and not is_layer:
            raise NotPlain
        varied = [name for name in tensors if not is_given(name)]
        block = [f"{name}.requires_grad_()" for name in varied] + [f"{call}.sum().backward()"]
        if self._request["kind"] != "non-finite":
            return block
        gradients = [f"{name}.grad" for name in varied] + ["[weight.grad for weight in model.parameters()]"] * is_layer
        return block + [f"{self._helper('assert_finite')}({gradient})" for gradient in gradients]

    def _expectation(self, call: str) -> List[str]:
        """Runs the call, to say what it gives now."""
        names: Dict[str, Any] = {}
        try:
            exec("\n".join([*self._imports, *self._setup]), names)
        except Exception:
            raise NotPlain from None
        try:
            result = eval(call, names)
        except Exception as error:
            return _within(f"{self._package('pytest')}.raises({self._definition(type(error))})", [call])
        if result is None or type(result) is bool:
            return [f"assert {call} is {result}"]
        text = literal(float(result) if isinstance(result, float) else result)
        is_flat = type(result) in (list, tuple) and all(type(item) in (int, float) for item in result)
        if text and (isinstance(result, float) or (is_flat and any(type(item) is float for item in result))):
            return [f"assert {call} == {self._package('pytest')}.approx({text})"]
        if text:
            return [f"assert {call} == {text}"]
        if framework_of(result):
            return [f"assert tuple({call}.shape) == {tuple(map(int, result.shape))}"]
        return [f"assert isinstance({call}, {self._definition(type(result))})"]

    def _condition(self) -> Tuple[str, List[str]]:
        """The source of the broken `ensure`, and the names in it."""
        for annotation in self._callee.annotations:
            site = site_of(annotation)
            if annotation.kind != "ensure" or site.line != self._request["line"] or not hasattr(ast, "unparse"):
                continue
            predicate: Any = annotation.fields["predicate"]
            tree = ast.parse(predicate.strip(), mode="eval").body if isinstance(predicate, str) else _body_of(predicate)
            nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
            local = {node.id for node in nodes if isinstance(node.ctx, ast.Store)} | {"result"}
            names = sorted({node.id for node in nodes} - local)
            for node in nodes:
                node.id = self._receiver if node.id == "self" else node.id
            return ast.unparse(tree), [name for name in names if name != "self"]
        raise NotPlain

    def _bind_for_condition(self, name: str) -> None:
        defaults = {one.name: one.default for one in self._callee.parameters if one.default is not one.empty}
        if name in self._recipe["arguments"]:
            return
        if name in defaults:
            self._setup.append(f"{name} = {self._constant(defaults[name])}")
        elif name in self._recipe["axes"]:
            self._setup.append(f"{name} = {self._value(self._recipe['axes'][name])}")
        else:
            self._module_name(name)

    def _module_name(self, name: str) -> None:
        value = self._describer.constants.names.get(name, _Speller)
        if inspect.ismodule(value):
            self._imports.add(f"import {value.__name__}" + ("" if value.__name__ == name else f" as {name}"))
        elif value is not _Speller:
            self._imported(self._describer.constants.names["__name__"], name)
        elif name == "nn":
            self._imported("torch", "nn")
        elif not hasattr(builtins, name):
            raise NotPlain

    def _call(self, recipe: Message) -> str:
        callee = self._describer.callees[recipe["callee"]]
        if "receiver" in recipe or inspect.iscoroutinefunction(callee.function):
            raise NotPlain
        values = {name: self._value(inner) for name, inner in recipe["arguments"].items()}
        return f"{self._definition(callee.owner or callee.function)}({_arguments(callee, values)})"

    def _value(self, recipe: Any) -> str:
        if isinstance(recipe, list):
            return bracketed(list, [self._value(item) for item in recipe])
        if not isinstance(recipe, dict):
            return self._constant(recipe)
        kind, content = next(iter(recipe.items()))
        if kind == "constant" and isinstance(content, str):
            for node in ast.walk(ast.parse(content)):
                if isinstance(node, ast.Name):
                    self._module_name(node.id)
            return content
        if kind in ("constant", "float"):
            return self._constant(float(content) if kind == "float" else self._describer.constants[content])
        if kind == "tuple":
            return bracketed(tuple, [self._value(item) for item in content])
        if kind == "dict":
            return bracketed(dict, [f"{self._value(key)}: {self._value(item)}" for key, item in content])
        if kind == "array":
            return self._array(content)
        if kind == "instance":
            return self._instance(content)
        if kind == "named":
            return self._definition(named(content))
        if kind == "late" and content["kind"] == "index":
            last = f"len({self._receiver}) - 1"
            return {0: "0", 1: last}.get(content["share"], f"({last}) // 2")
        if kind == "call":
            return self._call(content)
        raise NotPlain

    def _instance(self, content: Message) -> str:
        given = dict(content["arguments"])
        words = [self._value(inner) for inner in given.pop("*", {"tuple": []})["tuple"]]
        if not all(name.isidentifier() for name in given):
            raise NotPlain
        words += [f"{name}={self._value(inner)}" for name, inner in given.items()]
        return f"{self._imported(content['module'], content['class'])}({', '.join(words)})"

    def _constant(self, value: Any) -> str:
        text = literal(value)
        if text is not None:
            return text
        if type(value) is float:
            return f'float("{value}")'
        if type(value) in (list, tuple):
            return bracketed(type(value), [self._constant(item) for item in value])
        if type(value) is dict:
            return bracketed(dict, [f"{self._constant(key)}: {self._constant(item)}" for key, item in value.items()])
        if isinstance(value, enum.Enum):
            return f"{self._definition(type(value))}.{value.name}"
        return self._definition(value)

    def _definition(self, subject: Any) -> str:
        """By the name that a module has for it."""
        module, name = getattr(subject, "__module__", None), getattr(subject, "__qualname__", "<")
        if module == "builtins" and hasattr(builtins, name):
            return name
        if module in sys.modules and "<" not in name and hasattr(sys.modules[module], name.partition(".")[0]):
            return self._imported(module, name)
        homes = (type(subject).__module__.partition(".")[0], self._describer.constants.names.get("__name__"))
        for home in filter(sys.modules.__contains__, homes):
            for known, value in sorted(vars(sys.modules[home]).items(), key=lambda item: -len(item[0])):
                if value is subject:
                    return self._imported(home, known)
        raise NotPlain

    def _array(self, recipe: Message) -> str:
        framework, dtype, shape = recipe["framework"], recipe["dtype"], tuple(recipe["shape"])
        if dtype.startswith("complex") or (framework, dtype) == ("numpy", "bfloat16"):
            return self._made_array(recipe)
        values = arrays.build({**recipe, "framework": "numpy", "fill": recipe["fill"] if self._is_exact else "zeros"})
        is_even = not values.size or bool((values == values.flat[0]).all())
        if not is_even and values.size > _MOST_ELEMENTS_SHOWN:
            return self._made_array(recipe)
        package = self._package(_PACKAGES[framework])
        typed = f"dtype=torch.{dtype}" if framework == "torch" else f'dtype="{dtype}"'
        is_usual = dtype == ("float64" if framework == "numpy" else "float32")
        if is_even and not values.any():
            return f"{package}.zeros({shape}{'' if is_usual else ', ' + typed})"
        if is_even:
            value = _elements(values.flat[0])
            if framework == "tensorflow":
                return f"tensorflow.constant({value}, shape={shape}, {typed})"
            return f"{package}.full({shape}, {value}{'' if is_usual else ', ' + typed})"
        maker = {"torch": "tensor", "tensorflow": "constant"}.get(framework, "array")
        return f"{package}.{maker}({_elements(values)}{'' if is_usual else ', ' + typed})"

    def _made_array(self, recipe: Message) -> str:
        settings = ", ".join(f"{name}={literal(recipe[name])}" for name in ("min", "max", "fill", "seed"))
        kind = f'"{recipe["framework"]}", {tuple(recipe["shape"])}, "{recipe["dtype"]}"'
        return f"{self._helper('array')}({kind}, {settings})"

    def _helper(self, name: str) -> str:
        self._imports.add(f"from mlassay.testing import {name}")
        return name

    def _package(self, name: str) -> str:
        self._imports.add(f"import {name}")
        return name

    def _imported(self, module: str, name: str) -> str:
        parts = [*module.split("."), *name.split(".")]
        if not all(part.isidentifier() and not keyword.iskeyword(part) for part in parts):
            raise NotPlain
        if module == self._load["module"]["name"] + "_":  # the file got another name, because its own was taken
            raise NotPlain
        if parts[0] in ("torch", "numpy", "tensorflow", "jax"):  # these read better with their package
            return f"{self._package(module)}.{name}" if name != "nn" else self._from(module, name)
        return self._from(module, name)

    def _from(self, module: str, name: str) -> str:
        self._imports.add(f"from {module} import {name.partition('.')[0]}")
        return name


def _within(manager: str, block: List[str]) -> List[str]:
    return [f"with {manager}:", *(f"    {line}" for line in block)]


def _arguments(callee: Callee, values: Dict[str, str]) -> str:
    """By name, but for a variable of that very name, and where Python needs an order."""
    remaining = dict(values)
    ordered = [one for one in callee.parameters if one.kind in (one.POSITIONAL_ONLY, one.VAR_POSITIONAL)]
    needs_order = any(one.name in values for one in ordered)
    words: List[str] = []
    is_in_order = True
    for parameter in callee.parameters:
        name = parameter.name
        is_in_order &= name in values and parameter.kind != parameter.KEYWORD_ONLY
        if name not in values:
            continue
        value = remaining.pop(name)
        is_in_order &= needs_order or value == name
        if parameter in ordered and not is_in_order:
            raise NotPlain
        stars = {parameter.VAR_POSITIONAL.value: "*", parameter.VAR_KEYWORD.value: "**"}.get(parameter.kind.value)
        words.append(stars + value if stars else value if is_in_order else f"{name}={value}")
    return ", ".join(words + [f"{name}={value}" for name, value in remaining.items()])


def _elements(values: Any) -> str:
    """NumPy prints the fewest digits that give each element back."""
    return bracketed(list, [_elements(inner) for inner in values]) if values.shape else str(values)


def _body_of(function: Any) -> ast.AST:
    code = getattr(function, "__code__", None)
    if code is None or function.__closure__ or function.__defaults__:
        raise NotPlain
    nodes = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
    found = [node for node in nodes if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno]
    if not found:
        raise NotPlain
    return found[0].body
