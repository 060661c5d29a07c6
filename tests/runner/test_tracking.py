"""Tracked values behave as plain ones, and the conditions on them say what Python computes."""

import ast
import builtins
import functools
import json
import math
import operator
import random

import pytest
from mlassay.runner.source import probes
from mlassay.runner.tracking import nodes, rewrite
from mlassay.runner.tracking.session import Tracking
from mlassay.runner.tracking.tracker import Tracked, plain

PRELUDE = """
import collections, copy, enum, json, math, pickle, re
Level = enum.IntEnum("Level", "LOW MID HIGH")
Colour = enum.Enum("Colour", "RED GREEN")
TABLE = {"cat": 1, "dog": 5}
suffix, comma = "s", ","
"""


@pytest.fixture(autouse=True)
def hooks(monkeypatch):
    monkeypatch.setattr(builtins, probes.HIT, lambda _: None, raising=False)
    monkeypatch.setattr(builtins, rewrite.NAME, None, raising=False)


def is_own(callee):
    function = callee.__init__ if isinstance(callee, type) else callee
    return getattr(getattr(function, "__code__", None), "co_filename", "") == "program.py"


class Program:
    """The body of a function of `x` and `y`. A single line is an expression to return."""

    def __init__(self, body):
        lines = body.splitlines() if "\n" in body else ["return " + body]
        source = "def f(x, y=None):\n" + "".join(f"    {line}\n" for line in lines)
        self.tracking = Tracking(is_own)
        self.tracker = self.tracking.tracker
        tree = ast.parse(source)
        probes.insert(tree, 0)
        self.tracking.rewrite(tree, "program.py")
        self.names = {"__name__": "program"}
        exec(PRELUDE, self.names)
        self.plain, self._tracked = self._define(source), self._define(tree)

    def _define(self, source):
        exec(compile(source, "program.py", "exec"), self.names)
        return self.names["f"]

    def run(self, *values):
        self.tracker.begin()
        try:
            return self._tracked(*map(self._input, "xy", values))
        finally:
            self.tracker.active = False

    def _input(self, name, value):
        if isinstance(value, list):
            value = [self._input(f"{name}/{at}", item) for at, item in enumerate(value)]
        return self.tracker.input(name, value)

    def conditions(self):
        return json.loads(json.dumps(self.tracker.path.report()))["conditions"]

    def turned_by(self, variable, candidate):
        return [
            condition
            for index, condition in enumerate(self.conditions())
            if variable in condition["variables"]
            and self.tracker.path.try_values(index, variable, [candidate])["flips"] == [0]
        ]


def typed(value):
    value = plain(value)
    if isinstance(value, (list, tuple)):
        return type(value), [typed(item) for item in value]
    return type(value), value if isinstance(value, set) else repr(value)


def outcome(function, *values):
    try:
        return typed(function(*values))
    except Exception as error:
        return "raised", type(error), str(error)


def number(draw):
    return draw.choice([0, 1, -1, draw.randint(-9, 9), draw.randint(-40, 40) / 4])


def text(draw):
    return "".join(draw.choices(["cat", "Dog", " ", " ", ",", "7", "-", ".", "ß", "İ", "a"], k=draw.randint(0, 4)))


def anything(draw):
    return draw.choice([number(draw), text(draw), draw.choice([math.inf, -0.0, math.nan, True, None])])


def split(table):
    return [entry.strip() for line in table.strip().splitlines() for entry in line.split(" ; ")]


ARITHMETIC = split("""
    x + y ; x - y ; x * y ; x / y ; x // y ; x % y ; -x ; abs(x) ; x ** 2 ; x ** 3 ; 7 % x ; 0.5 - x
    int(x) ; float(x) ; round(x) ; round(x, 1) ; math.floor(x) ; math.ceil(x / 3) ; sum([x, y, 2]) ; (x - y) * (x + 1)
    x < y ; x <= y ; x > y ; x >= y ; x == y ; x != y ; 0.5 < x ; bool(x) ; x in (1, 2.5, -3) ; x in range(-4, 7, 3)
    1 in [x, y] ; [1, 2, 3][x] > 9 ; max(x, x) + 1
""")
NUMBERS = split("""
    +x ; ~x ; x & y ; x | y ; x ^ y ; x << 2 ; divmod(x, y) ; pow(x, 2) ; math.sqrt(x) ; math.log(x) ; str(x) ; repr(x)
    round(x / 3, ndigits=1) ; f"{x:.1f} {y!r:>6}" ; "%d of %s" % (x, y) ; x.real ; x.is_integer() ; x.bit_length()
    "abc"[x] ; "abcdef"[x:y] ; [4, 5, 6][x] ; x in range(7, -4, -2) ; Level(x).name ; chr(x + 70) ; format(x, "5")
""")
TEXTS = split("""
    x + y ; x * 2 ; x < y ; x == y ; x in y ; x not in y ; len(x) ; x[0] ; x[-1] ; x[1:3] ; x[::-1] ; int(x) ; float(x)
    x.lower() ; x.upper() ; x.title() ; x.casefold() ; x.strip() ; x.split() ; x.split(sep=",") ; x.partition(" ")
    x.replace("a", y) ; x.startswith(y) ; x.endswith(("a", "t")) ; x.find(y) ; x.index(y) ; x.count("a") ; x.isdigit()
    "-".join(x.split()) ; y.join([x, "a"]) ; x.split()[1] ; "{} {self}".format(x, self=2) ; f"<{x}>" ; str.lower(x)
    re.sub("a+", "b", x) ; re.findall(r"\\w+", x) ; re.split(",", x) ; re.search(r"(\\d)", x)[1] ; TABLE[x]
    TABLE.get(x, 0) ; x in TABLE ; set(x.split()) & {"cat"} ; {"cat", "a"}.intersection(x.split())
""")
# What these give is one of their operands, or is not followed, so there is nothing to run again.
OTHERS = split("""
    x and y ; x or y ; not x ; x < y < 3 ; x if y else 2 ; min(x, y) ; max([x, y]) ; sorted([x, y]) ; [x] * 2 ; list(x)
    any([x, y]) ; all([x, y]) ; {x: 1}.get(y) ; len({x, 1}) ; list(range(x, y)) ; len(range(x)) ; [c for c in x]
    len(enumerate(x)) ; list(enumerate(x)) ; type(x) ; x.__class__ ; isinstance(x, int) ; x is None ; x is x
    x.maketrans("a", "b") ; x.fromhex("0x1") ; json.dumps({"a": [x, y]}) ; Colour(x) ; Colour[x] ; x.encode() ; x()
    pickle.loads(pickle.dumps([x])) ; copy.deepcopy([x]) ; copy.copy(x) ; list(map(str.upper, [x, y])) ; sum([x], y)
""")
OTHERS += [
    "x += y\nreturn x",
    "box = [x]\nbox[0] *= y\nbox[0 + 0] += y\nreturn box",
    "box = [1, 2]\nbox[x] = y\nreturn box",
    "a, b = x.split()\nreturn b, a",
    "words = x.split()\nwords.sort()\nreturn '-'.join(words)",
    "words = x.split()\nwords[0] = y\nreturn '-'.join(words), words[0]",
    "pairs = enumerate(x.split())\nnext(pairs)\nreturn len(list(pairs))",
    "found = {x} & {x}\nfound.pop()\nfound.add('new')\nreturn 'new' in found",
]
FOLLOWED = [(body, number) for body in ARITHMETIC + NUMBERS] + [(body, text) for body in TEXTS]


def names(value):
    return getattr(value, "__name__", None)


@pytest.mark.parametrize("body", ARITHMETIC + NUMBERS + TEXTS + OTHERS)
def test_an_operation_gives_what_python_gives(body):
    program, draw = Program(body), random.Random(body)
    for kind in [number, text, anything] * 30:
        values = kind(draw), kind(draw)
        assert outcome(program.run, *values)[:2] == outcome(program.plain, *values)[:2], values


def final_nodes(program, kind, draw):
    """For each of some runs that end well: the inputs, and the node of the result."""
    for _ in range(120):
        values = kind(draw), kind(draw)
        try:
            result = program.run(*values)
        except Exception:
            continue
        tests = [condition.node for condition in program.tracker.path.conditions if condition.kind == "test"]
        node = tests[-1] if type(result) is bool else program.tracker.node_of(result)
        if node is not None:
            yield values, node


@pytest.mark.parametrize(("body", "kind"), FOLLOWED, ids=names)
def test_a_node_run_again_gives_what_python_gives(body, kind):
    program, draw = Program(body), random.Random(body)
    runs = list(final_nodes(program, kind, draw))
    assert runs
    for (_, y), node in runs:
        other, again = kind(draw), nodes.as_function_of(node, "x")
        if " not in " in body:  # Python itself negates the test
            again = functools.partial(lambda test, value: not test(value), again)
        assert outcome(again, other)[:2] == outcome(program.plain, other, y)[:2], (other, y)


MEANINGS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "truediv", "floordiv", "mod", "neg")},
    **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge", "eq", "ne")},
    **{function.__name__: function for function in (abs, int, float, round, min, math.floor, math.ceil)},
    "mul": lambda *factors: math.prod(factors),
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
}


def evaluate(expression, inputs):
    if not isinstance(expression, list):
        return expression
    name, *operands = expression
    return inputs[operands[0]] if name == "input" else MEANINGS[name](*(evaluate(one, inputs) for one in operands))


@pytest.mark.parametrize("body", [body for body in ARITHMETIC if "[x]" not in body])
def test_an_expression_means_what_python_computes(body):
    program, draw = Program(body), random.Random(body)
    runs = list(final_nodes(program, number, draw))
    assert runs
    for _, node in runs:
        x, y = number(draw), number(draw)
        try:
            expected = program.plain(x, y)
        except ZeroDivisionError:
            continue
        assert evaluate(nodes.arithmetic(node), {"x": x, "y": y}) == pytest.approx(expected), (x, y)


@pytest.mark.parametrize("body", ["round(x, ndigits=1) > 0.2", "x in range(7, -4, -2)", "Level(x) in (2, 3)"])
def test_what_is_no_arithmetic_gets_no_expression(body):
    program = Program(body)
    program.run(1)
    assert program.conditions()[-1]["expression"] is None


WORDS = "KEYWORDS = ['word%d' % n for n in range(20000)]\n"

# A program, an input, and another that changes its result. For a list, that is its first item.
TURNS = [
    ("total = 0\nfor n in range(3): total += x\nreturn total == 12", 1, 4),
    ("while x > 10: x -= 10\nreturn x == 7", 3, 7),
    ("for item in x:\n  if item == 'cat': return True\nreturn False", ["a", "b"], "cat"),
    ("x[0] > 5", [1, 2], 6),
    ("('no', 'yes')[x] == 'yes'", 0, 1),
    ("box = {'a': [x]}\nisinstance(box, dict)\nreturn box['a'][0] == 3", 0, 3),
    ("x in {'cat', 'dog'}", "a", "dog"),
    ("'cat' in {item.lower() for item in x}", ["a"], "CAT"),
    ("bool(set(x) & {'cat'})", ["a"], "cat"),
    ("TABLE.get(x, 0) > 3", "cat", "dog"),
    ("x in TABLE.values()", 0, 5),
    ("seen = {'a'}\nknown = x in seen\nseen.add('b')\nreturn known", "a", "b"),
    ("[item for item in x if item > 3] != []", [1], 4),
    ("any(item == 3 for item in x)", [1, 2], 3),
    ("all(x)", [1, 2], 0),
    ("any(letter.isdigit() for letter in x)", "ab", "1b"),
    ("sum(x) > 10", [1, 2], 9),
    ("max(x) > 10", [3, 2], 11),
    ("max(x, 0) > 10", 3, 11),
    ("sorted(x)[-1] > 10", [3, 2], 11),
    ("x.strip().upper() == 'CAT'", "a", " cat"),
    ("'cat' in x.split(',')", "a", "a,cat"),
    ("len(x.split()) > 2", "a", "a b c"),
    ("'cat dog' in ' '.join(item.lower() for item in x)", ["a", "Dog"], "Cat"),
    ("x[1:3] == 'at'", "a", "cat"),
    ("f'{x:03}' == '007'", 1, 7),
    ("'%s!' % x == 'cat!'", "a", "cat"),
    ("'{}!'.format(x) == 'cat!'", "a", "cat"),
    ("'cat' in x", "a", "a cat"),
    ("x in 'a cat'", "z", "cat"),
    ("re.search(r'\\d+', x) is None", "a", "a1"),
    ("re.compile(r'(\\d+)').match(x).group(1) == '42'", "1", "42a"),
    ("int(x) > 5", "1", "6"),
    ("float(x.strip('$')) > 5", "1", "$5.5"),
    ("list(map(int, x.split()))[0] > 5", "1", "6"),
    ("Level(x).name == 'HIGH'", 1, 3),
    ("Level(x) is Level.HIGH", 1, 3),
    ("Colour(x) == Colour.GREEN", 1, 2),
    ("(min(x[2], 50) - max(x[0], 0)) * (x[3] - x[1]) < 100", [10, 0, 40, 10], 35),
    ("class Box:\n  def __init__(self, w): self.w = w\nreturn Box(x).w * 2 > 9", 1, 5),
    ("match x:\n  case 'cat': return True\nreturn False", "a", "cat"),
    ("x in [word.strip().lower() for word in 'Cat, Dog'.split(',')]", "a", "dog"),
    (WORDS + "return x in KEYWORDS", "a", "word19999"),
    (WORDS + "return x.lower() in set(KEYWORDS)", "a", "Word19999"),
    (WORDS + "return any(word in x for word in KEYWORDS)", "a", "a word0"),
]


@pytest.mark.parametrize(("body", "first", "other"), TURNS)
def test_an_input_is_followed_to_its_condition(body, first, other):
    program = Program(body)
    is_list = isinstance(first, list)
    assert program.run(first) == program.plain(first) != program.plain([other, *first[1:]] if is_list else other)
    variable = "x/0" if is_list else "x"
    assert [condition for condition in program.turned_by(variable, other) if condition["kind"] == "test"]
    assert not program.turned_by(variable, first[0] if is_list else first)


@pytest.mark.parametrize(
    ("body", "length"),
    [
        ("len(x) > 3", 4),
        ("not x", 0),
        ("len(x[1:]) == 4", 5),
        ("len([n + 1 for n in x]) > 3", 4),
        ("len(sorted(x)) > 3", 4),
        ("[n for n in x]", 0),
        ("[n for n in range(1, len(x))]", 3),
        ("x[1]", 1),
        ("max(x)", 0),
        ("sum(x) / len(x)", 0),
        ("a, b = x\nreturn a", 3),
    ],
)
def test_a_length_is_left_to_the_solver(body, length):
    program = Program(body)
    program.run([1, 2])
    turned = program.turned_by("x", length)
    assert turned
    for condition in turned:
        assert evaluate(condition["expression"], {"x": 2}) == condition["outcome"]
        assert evaluate(condition["expression"], {"x": length}) != condition["outcome"]


@pytest.mark.parametrize(
    ("body", "good", "bad"),
    [
        ("[1, 2, 3][x]", 0, 3),
        ("box = [1, 2]\nbox[x] = 0", 0, -3),
        ("x.split()[1]", "a b", "a"),
        ("a, b = x.split(',')\nreturn a", "a,b", "a"),
        ("TABLE[x]", "cat", "cow"),
        ("collections.OrderedDict(TABLE)[x]", "cat", "cow"),
        ("Colour[x]", "RED", "PINK"),
        ("Level(x)", 1, 9),
        ("1 / (x - 4)", 0, 4),
        ("9 % x", 2, 0),
        ("int(x)", "1", "a"),
        ("float(x)", "1", ""),
        ("math.sqrt(x)", 1, -1),
        ("['a'].index(x)", "a", "b"),
        ("TABLE.get(x) + 1", "cat", "cow"),
        ("re.match('a', x).group()", "a", "b"),
    ],
)
def test_what_can_fail_is_a_goal_both_ways(body, good, bad):
    program = Program(body)
    program.run(good)
    assert program.turned_by("x", bad)
    assert outcome(program.run, bad)[0] == "raised"
    assert program.turned_by("x", good)


def test_long_keyword_lists_leave_room_for_later_conditions():
    program = Program(WORDS + "hits = [any(word in item.lower() for word in KEYWORDS) for item in x]\nreturn y > 3")
    program.run(list("abcdef"), 0)
    assert len(program.conditions()) < 10
    assert program.turned_by("y", 4)


def test_a_vocabulary_is_held_against_a_long_list():
    program = Program(WORDS + "return x in KEYWORDS")
    program.run("a")
    vocabulary = [f"label{n}" for n in range(20000)] + ["word7"]
    assert program.tracker.path.try_values(0, "x", vocabulary) == {"flips": [20000]}


@pytest.mark.parametrize("body", [r"re.fullmatch(r'[A-Z]{2}-\d+', x)", r"re.search(r'(cat|dog)s?\b', x, flags=re.I)"])
def test_a_pattern_suggests_texts_that_match(body):
    program = Program(body)
    program.run("")
    assert any(map(program.plain, program.conditions()[0]["texts"]))


def test_an_enum_input_is_tried_by_name():
    program = Program("x >= Level.HIGH")
    program.run(program.names["Level"].LOW)
    assert program.tracker.path.try_values(0, "x", ["LOW", "MID", "HIGH"]) == {"flips": [2]}


@pytest.mark.parametrize(
    "body",
    split("""
        np.float32(2) * x ; x * np.ones(2, "float32") ; np.multiply(np.ones(2, "float32"), x) ; np.array([x, x])
        np.ones(2, "float32").clip(max=x) ; np.float64(2) + x ; np.float64(2) > x
    """),
)
def test_numpy_keeps_its_types(body):
    program = Program(body)
    program.names["np"] = pytest.importorskip("numpy")
    result, expected = program.run(0.5), program.plain(0.5)
    assert (type(result), result.dtype) == (type(expected), expected.dtype)


@pytest.mark.parametrize("value", [3, 0.5, "a"])
def test_a_library_gets_plain_values(value):
    program = Program("library(x, [x], (x,), {'key': [x]}, named=x)")
    program.names["library"] = lambda a, b, c, d, named: set(map(type, [a, b[0], c[0], d["key"][0], named]))
    assert program.run(value) == {type(value)}
    assert isinstance(Program("x").run(value), Tracked)


@pytest.mark.parametrize(
    ("body", "exact", "letter_case"),
    [
        ("x == 'a'", True, []),
        ("x.lower().strip() == 'a'", True, ["lower"]),
        ("x.upper().split()[0] == 'a'", True, ["upper"]),
        ("x.lower() + 's' == 'a'", True, ["lower"]),
        ("x.lower() + 'S' == 'a'", True, []),
        ("x.lower().title() == 'a'", True, []),
        ("x.lower().replace('a', 'A') == 'a'", True, []),
        ("x.lower().startswith('a')", True, ["lower"]),
        ("'a' in [item.lower() for item in (x, y)]", True, ["lower"]),
        ("'a' in ' '.join(item.lower() for item in (x, y))", False, ["lower"]),
        ("x.lower() + suffix == 'a'", False, []),
        ("x.lower().replace('a', suffix) == 'a'", False, []),
        ("x.split(sep=comma)[0] == 'a'", False, []),
        ("x + y == 'a'", False, []),
        ("'a' in [x.lower(), x]", False, []),
        ("'a' in [x.lower(), suffix]", False, []),
        ("'a' in set(x.split())", False, []),
        ("[word == 'a' for word in x.lower().split()]", False, ["lower"]),
        ("TABLE.get(x.lower()) == 'A'", False, []),
        ("max(x.lower(), 'A') == 'A'", False, []),
    ],
)
def test_no_more_is_claimed_than_holds_in_every_run(body, exact, letter_case):
    program = Program(body)
    program.run("Big cat", "Dog")
    claims = [(one["exact"], one["letter_case"]) for one in program.conditions() if one["kind"] == "test"]
    assert claims
    assert claims == [(exact, letter_case)] * len(claims)


def test_constants_are_matched_against_a_vocabulary():
    program = Program("x.strip() == 'cat'")
    program.run("Dog")
    found = program.tracker.path.match(0, ["Cat", "Dog"], "==", ["cat", "Dog"])
    assert (found["met"], found["spellings"]) == ([False, True], ["Cat", "Dog"])
    assert program.tracker.path.match(0, ["Cat"], "<", [3])["met"] == [True]
