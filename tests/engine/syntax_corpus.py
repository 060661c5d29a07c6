"""Prints a line of JSON for each of many sources, sound and damaged, with what this interpreter makes of it."""

import ast
import json
import random
import re
import sys
import tempfile
import warnings
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))
from mlassay.runner.source import outline, probes

SEEDS = [
    "def f(a, b=1, /, c=-2.5, *d: int, e, g: 'List[x]' = 0x1F, **h) -> a if b else c:\n    return a, *b\n",
    "@a.b(c)\n@d\nclass A(B[int], *c, m=1):\n    x: int\n    y: int = 1_0\n    def f(self): self.a[1:b, ::2] += 1\n",
    "async def f(a):\n    async with a as b, c as (d, e):\n        async for x, *y in await a.g(1): yield x\n",
    "with (a as b, c,):\n\tpass\nwith (a, b) as c, (d):\n\tdel a.b, (c, d[0]),\n",
    "try:\n    import a.b as c, d\nexcept (A, B) as e:\n    raise X('no') from e\nelse:\n    pass\nfinally: x = 1\n",
    "from .. import (a as b, c,)\nfrom ...a.b import *\nglobal x, y; assert a, b\n",
    "def f(a):\n    if (n := a.b) > 1 and not a or a is not None: pass\n    elif a not in {1, *b}: g(*a, k=1, **b)\n",
    "x = y = [a async for a, b in c if d if e for f in g], {a: 1 for a in b}, {**a, 'k': lambda b, *, c=1: 2}\n",
    "while a ** -b // 1e-3 @ ~c << 2j | .5:\n    f(a for a in b)\n    x = a \\\n  + 1\nelse:\n    (yield)\n",
    """x = f'a{{{b!r:>{c}.2f}}}{d["k"] if e != 1 else 2}{g = }' 'b\\n\\x41\\u00e9\\101\\d' rf"\\{a}é"\n""",
    "x = b'a\\xff' Rb'\\'', '''a\n'b'\\\nc''', f'''{a}\n{b:{c}}''', u'', 0o17, 0b1, 00, 9223372036854775808\n",
]
PIECE = re.compile(r"\w+|.", re.DOTALL)


def damaged(count):
    chance = random.Random(0)
    pieces = sorted({piece for seed in SEEDS for piece in PIECE.findall(seed)} | {"#", "\r\n", "\r", "\f", ":=", "$"})
    for _ in range(count):
        parts = PIECE.findall(chance.choice(SEEDS))
        for _ in range(chance.choice((1, 1, 2))):
            at = chance.randrange(len(parts))
            parts[at : at + chance.randrange(3)] = chance.choices(pieces, k=chance.randrange(2))
        yield "".join(parts)


def main(step, count):
    warnings.simplefilter("ignore")
    library = [file.read_text("utf-8") for file in sorted(Path(ast.__file__).parent.glob("*.py"))[::step]]
    with tempfile.NamedTemporaryFile() as file:
        for origin, sources in (("seed", SEEDS), ("library", library), ("damaged", damaged(count))):
            for source in sources:
                Path(file.name).write_bytes(source.encode())
                reply = outline.of_file(file.name, only_clauses=False)
                found = [] if "error" in reply else probes.find(ast.parse(source.encode()))
                branches = [number for number, probe in enumerate(found) if probe.is_branch]
                print(json.dumps({"origin": origin, "source": source, "reply": reply, "branches": branches}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
