"""One object that stands for anything missing. It allows every use, and the search chooses each value it gives."""

import abc
import dis
import functools
import inspect
import json
import operator
import re
import sys
import types
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from ..base.introspection import caller, signature_of
from ..cases import sample
from . import media
from .oracle import Oracle

_LONGEST_LABEL = 70
_DEEPEST_LIST = 5  # a library that flattens whatever it can iterate must come to an end
_SAME_TEXT = {"lower", "upper", "casefold", "strip", "lstrip", "rstrip", "title", "encode", "decode", "copy"}
_NEVER_RETURN = {"abort", "exit", "quit"}
_PROSE = "The tour cost $40 in Lisbon in 2021, and the guide was kind, but it rained. We would go {} more times."
# Finds what `any_text` and `path` gave, within a longer text or cut short.
MADE_UP_TEXT = re.compile(r"made-up-\d+|The tour cost(.*?more times\.|.*)")
# Values of such names go into addresses and headers, which allow no prose.
NAMES_TOKEN = re.compile(r"(key|token|secret|password|host|url|uri|[._']id)\W*$", re.IGNORECASE)


class StubError(Exception):
    """Every exception class of a missing package."""

    def __init__(self, *values: Any, **keywords: Any) -> None:
        super().__init__(*values)


class State:
    """The values that were chosen for a stub, which hold for one case, and the stubs of its attributes and items."""

    def __init__(self, oracle: Oracle, label: str, depth: int) -> None:
        oracle.has_stubs = True
        self.oracle = oracle
        self.label = label if len(label) <= _LONGEST_LABEL else "..." + label[3 - _LONGEST_LABEL :]
        self.depth = depth
        self.least_count = 0
        self.joined_path = ""  # what was added to it, if it may be the start of an address
        self.lasting: Dict[Any, Any] = {}  # its parts, and what the import stored in it
        self.lookup: Optional[Callable[[str], Any]] = None
        self._values: Dict[Any, Any] = {}
        self._case = oracle.case

    def values(self) -> Dict[Any, Any]:
        if self._case != self.oracle.case:
            self._values, self._case = {}, self.oracle.case
        return self._values

    def once(self, key: Any, make: Callable[[], Any]) -> Any:
        if key not in self.values():
            self._values[key] = make()
        return self._values[key]

    def part(self, suffix: str, depth: int = 0) -> Any:
        stored = self.values()
        if suffix not in stored and suffix not in self.lasting:
            self.lasting[suffix] = make(self.oracle, self.label + suffix, depth)
        return stored[suffix] if suffix in stored else self.lasting[suffix]

    def store(self, suffix: str, value: Any) -> None:
        (self.values() if self.oracle.case else self.lasting)[suffix] = value

    def flag(self, question: str = "") -> bool:
        return bool(self.once(("flag", question), lambda: self.oracle.flag(self.label + question)))

    def count(self) -> int:
        count = self.once("count", lambda: self.oracle.count(self.label) if self.depth < _DEEPEST_LIST else 0)
        return max(int(count), self.least_count)

    def number(self, is_real: bool = False) -> Any:
        return self.once("number", lambda: self.oracle.value("real" if is_real else "integer", self.label))

    def text(self) -> Any:
        return self.once("text", lambda: self.oracle.value("text", self.label))

    def any_text(self) -> str:
        """A fixed text, for uses such as printing. Letting the search choose one would only make the case longer."""
        if sample.has_text() and self.label.isidentifier():
            return str(self.text())  # an argument, in which the engine may mark the realistic text's place
        pattern = "made-up-{}" if NAMES_TOKEN.search(self.label) else _PROSE
        text = str(self.values().get("text") or self.once("prose", lambda: pattern.format(self.oracle.serial())))
        self.oracle.unsent.add(text)
        return text

    def content(self) -> bytes:
        return bytes(self.once("content", lambda: media.content(media.extension(), self.oracle.serial())))

    def path(self) -> str:
        self.oracle.used_stub = True
        return str(self.once("path", lambda: f"made-up-{self.oracle.serial()}{media.extension()}"))

    def items(self, count: int) -> List[Any]:
        known = self.once("items", list)
        known += [make(self.oracle, self.label + "[]", self.depth + 1) for _ in range(len(known), count)]
        return list(known[:count])

    def call(self, values: Tuple[Any, ...], keywords: Dict[str, Any]) -> Any:
        self.oracle.used_stub = True
        self.oracle.event()
        if self.label.rpartition(".")[2] in _NEVER_RETURN:
            raise SystemExit(0)
        is_lookup = self.label.endswith(".get") and len(values) == 2 and type(values[0]) is str
        if is_lookup and isinstance(values[1], (str, int, float)) and not self.flag(f"({_shown(values[0])}) is set"):
            return values[1]
        for argument in (*values, *keywords.values()):
            media.fill_if_empty(argument, self.oracle.serial)
            self.oracle.on_callback(argument)
        result = make(self.oracle, self.label + (f"({_shown(values[0])})" if values else "()"))
        state_of(result).least_count = int(self.label.endswith(".split") and bool(values))
        return result

    def equals(self, other: Any) -> bool:
        known = self.values()
        if other is None or isinstance(other, bool) or (isinstance(other, (str, bytes, list, dict)) and not other):
            return self.flag() == bool(other)
        if isinstance(other, str) and "text" in known:
            return bool(known["text"] == other)
        if isinstance(other, (int, float)) and "number" in known:
            return bool(known["number"] == other)
        is_equal = self.flag(" == " + _shown(other))
        if is_equal and isinstance(other, (str, int, float)):
            known["text" if isinstance(other, str) else "number"] = other
        return is_equal


def _shown(value: Any) -> str:
    """For a stub's label, which must be the same in every run: the engine finds a stored value by that label."""
    return repr(value)[:30] if type(value) in (str, int, float, bytes) else "..."


def make(oracle: Oracle, label: str, depth: int = 0) -> Any:
    stub = object.__new__(MlassayStub)
    object.__setattr__(stub, "_mlassay_state", State(oracle, label, depth))
    return stub


def is_stub(value: Any) -> bool:
    return type(value) is MlassayStub


def is_own_key(key: str, value: Any) -> bool:
    """Whether it is one of those that a stub has as a mapping."""
    return is_stub(value) and bool(re.fullmatch(r"key\d", key))


def state_of(stub: Any) -> State:
    state: State = object.__getattribute__(stub, "_mlassay_state")
    return state


def required_arguments(oracle: Oracle, function: Any, given: int = 0) -> Dict[str, Any]:
    """A stub for each required parameter but the first `given`."""
    parameters = list(signature_of(function).parameters.values())[given:]
    named = (one for one in parameters if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY))
    return {one.name: make(oracle, one.name) for one in named if one.default is one.empty}


def encode_as_text() -> None:
    """Makes JSON write a stub as a text. A program's own `default` would follow its attributes without end."""
    create = json.JSONEncoder.__init__

    def create_encoder(encoder: Any, *values: Any, **keywords: Any) -> None:
        create(encoder, *values, **keywords)
        default = encoder.default
        encoder.default = lambda value: str(value) if is_stub(value) else default(value)

    setattr(json.JSONEncoder, "__init__", create_encoder)


def unpacked_count() -> Optional[int]:
    """How many names the caller is about to assign, as in `ok, frame = camera.read()`."""
    frame = sys._getframe(2)
    operation, argument = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    if dis.opname[operation] == "UNPACK_SEQUENCE":
        return argument
    return argument + 2 if dis.opname[operation] == "UNPACK_EX" else None


class MlassayStub:
    """The engine knows a failure that a stub caused by this name in its message."""

    __slots__ = ("__weakref__", "_mlassay_state")
    __array_ufunc__ = None  # NumPy then leaves arithmetic with a stub to the stub

    def __new__(cls, name: str, bases: Any, members: Any) -> Any:
        """Python 3.6 takes a base's type for the metaclass."""
        return _StubbedType(
            name, tuple(base.__mro_entries__(())[0] if is_stub(base) else base for base in bases), members
        )

    def __mro_entries__(self, _: Any) -> Any:
        return (_StubbedType("Base", (StubbedBase,), {"_mlassay_base": self}),)

    def __getattr__(self, name: str) -> Any:
        state = state_of(self)
        if name.startswith("__") and name not in ("__name__", "__version__"):
            raise AttributeError(f"a MlassayStub has no {name}")
        if name.endswith(("Error", "Exception", "DoesNotExist")) and name[0].isupper():
            return StubError
        if name in _SAME_TEXT:
            return lambda *_, **__: self
        if name == "keys":
            return lambda: [f"key{number}" for number in range(state.count())]
        signs = state.oracle.answers_by_sign.get(name, {})
        ask = [signs[one] for one in signs if caller().f_locals.get(one) is self]
        if ask or "answer" in state.values():
            state.oracle.used_stub = True
            answer = state.once("answer", lambda: ask[0]())
            if hasattr(answer, name):
                return getattr(answer, name)
        found = state.lookup(name) if state.lookup else None
        return state.part("." + name) if found is None else found

    def __setattr__(self, name: str, value: Any) -> None:
        state_of(self).store("." + name, value)
        state_of(self).oracle.on_callback(value)

    def __getitem__(self, key: Any) -> Any:
        state = state_of(self)
        return self if isinstance(key, slice) else state.part(f"[{_shown(key)}]", state.depth + 1)

    def __setitem__(self, key: Any, value: Any) -> None:
        state_of(self).store(f"[{_shown(key)}]", value)

    def __delitem__(self, _: Any) -> None:
        """It is made up again when it is next read."""

    def __call__(*values: Any, **keywords: Any) -> Any:
        """Calls written in the project go straight to `State.call`. So a lone function here is being decorated."""
        result, subject = state_of(values[0]).call(values[1:], keywords), values[-1]
        if len(values) != 2 or keywords or is_stub(subject):
            return result
        if inspect.isfunction(subject):
            return Decorated(subject, result)
        return subject if inspect.isroutine(subject) or inspect.isclass(subject) else result

    def __iter__(self) -> Iterator[Any]:
        state, count = state_of(self), unpacked_count()
        return iter(state.items(state.count() if count is None else count))

    async def __aiter__(self) -> Any:
        for item in self:
            yield item

    def __await__(self) -> Any:
        yield from ()
        return self

    def __next__(self) -> Any:
        return self()

    def __enter__(self) -> Any:
        return self

    __aenter__ = __neg__ = __pos__ = __abs__ = __invert__ = __copy__ = __enter__

    def __deepcopy__(self, _: Any) -> Any:
        return self

    def __exit__(self, *_: Any) -> None:
        """It swallows no exception."""

    async def __aexit__(self, *_: Any) -> None:
        """Nor does this."""

    def __radd__(self, other: Any) -> Any:
        """`"https://host/?key=" + stub` gives a real text, so that a service's address is still recognised."""
        state = state_of(self)
        if isinstance(other, str) and other.startswith(("http://", "https://")):
            state.oracle.used_stub = True
            return f"{other}made-up-{state.oracle.serial()}"
        return other + state.any_text() if _is_prose(other) else self + other

    def __add__(self, other: Any) -> Any:
        if _is_prose(other):
            return state_of(self).any_text() + other
        total = _arithmetic("add")(self, other)
        if isinstance(other, str) and (state_of(self).joined_path + other).startswith("/"):
            state_of(total).joined_path = state_of(self).joined_path + other
        return total

    def __bool__(self) -> bool:
        return state_of(self).flag()

    def __len__(self) -> int:
        return state_of(self).count()

    __index__ = __len__

    def __contains__(self, element: Any) -> bool:
        return state_of(self).flag(" holds " + _shown(element))

    def __instancecheck__(self, value: Any) -> bool:
        return is_stub(value) and state_of(value).flag(" is a " + state_of(self).label)

    def __eq__(self, other: Any) -> bool:
        return other is self or state_of(self).equals(other)

    def __hash__(self) -> int:
        return id(self)

    def __int__(self) -> int:
        return int(state_of(self).number())

    def __float__(self) -> float:
        return float(state_of(self).number(is_real=True))

    def __round__(self, *digits: Any) -> Any:
        return round(state_of(self).number(is_real=True), *digits)

    def __str__(self) -> str:
        return state_of(self).any_text()

    def __format__(self, specification: str) -> str:
        return format(1 if specification[-1:] in tuple("dxfeg%") else str(self), specification)

    def __repr__(self) -> str:
        return f"<MlassayStub {state_of(self).label}>"

    def __bytes__(self) -> bytes:
        return state_of(self).content()

    def __fspath__(self) -> str:
        return state_of(self).path()


def _ordering(name: str) -> Callable[[Any, Any], Any]:
    def compare(stub: Any, other: Any) -> Any:
        state = state_of(stub)
        if not isinstance(other, (int, float)):
            return state.flag(f" {name} {_shown(other)}")
        return getattr(operator, name)(state.number(isinstance(other, float)), other)

    return compare


def _is_prose(value: Any) -> bool:
    """It may be a prompt, whose words must reach the service."""
    return isinstance(value, str) and len(value.split()) > 2


def _arithmetic(name: str) -> Callable[[Any, Any], Any]:
    """The result is a new stub. A made-up number could be a zero, or of the wrong type, and crash the program."""
    return lambda stub, _: make(state_of(stub).oracle, f"{state_of(stub).label} {name}")


for _name in ("lt", "le", "gt", "ge"):
    setattr(MlassayStub, f"__{_name}__", _ordering(_name))
_OPERATORS = ("sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift")
for _name in _OPERATORS:
    for _side in ("", "r"):
        setattr(MlassayStub, f"__{_side}{_name}__", _arithmetic(_name))


class Decorated:
    """A function under a stub's decorator, which may have given it methods, or may supply its arguments."""

    def __init__(self, function: Any, additions: Any) -> None:
        functools.update_wrapper(self, function)
        self._mlassay_function = function
        self._mlassay_additions = additions

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in ("fget", "func"):
            return getattr(vars(self).get("_mlassay_function"), name)
        return getattr(self._mlassay_additions, name)

    def __get__(self, instance: Any, _: Any = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)

    def __call__(*values: Any, **keywords: Any) -> Any:
        function, state = values[0]._mlassay_function, state_of(values[0]._mlassay_additions)
        return function(*values[1:], **{**required_arguments(state.oracle, function, len(values) - 1), **keywords})


class _StubbedType(abc.ABCMeta):
    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(cls._mlassay_base, name)


class StubbedBase(metaclass=_StubbedType):
    """What a project's class gets in place of a base that is a stub. Whatever it lacks, the stub has."""

    _mlassay_base: Any = None

    def __init__(self, *_: Any, **keywords: Any) -> None:
        vars(self).update(keywords)

    def __init_subclass__(cls, **_: Any) -> None:
        """It takes any keyword."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._mlassay_base, name)

    def __call__(self, *values: Any, **keywords: Any) -> Any:
        return self._mlassay_base(*values, **keywords)


# Python looks an operator up in the class, and never asks `__getattr__`.
for _name in _OPERATORS:
    setattr(StubbedBase, f"__{_name}__", lambda own, other, name=_name: _arithmetic(name)(own._mlassay_base, other))


class Inherited:
    """Takes the place of `super()`, which never asks `__getattr__`."""

    def __init__(self, parent: Any) -> None:
        self._mlassay_parent = parent

    def __getattribute__(self, name: str) -> Any:
        parent = object.__getattribute__(self, "_mlassay_parent")
        return getattr(parent, name) if hasattr(parent, name) else getattr(parent.__self__._mlassay_base, name)
