"""The Python in a page of documentation, or in a docstring."""

import ast
import doctest
import re
import textwrap
from typing import Iterator, List, NamedTuple

_FENCED = re.compile(r"^[ \t]*(```+|~~~+)[^\n]*\n(.*?)^[ \t]*\1", re.MULTILINE | re.DOTALL)
_INDENTED = re.compile(r"(?:code(?:-block)?::[^\n]*|::)\n((?:[ \t]*\n|[ \t]+[^\n]*\n)+)")


class Snippet(NamedTuple):
    line: int
    statements: List[ast.stmt]


def in_page(path: str) -> Iterator[Snippet]:
    """The blocks that parse, whatever language they are said to be in."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        text = file.read() + "\n"
    for block in (_INDENTED if path.endswith(".rst") else _FENCED).finditer(text):
        part = block.lastindex or 0
        statements = statements_of(textwrap.dedent(block.group(part)))
        if statements:
            yield Snippet(text.count("\n", 0, block.start(part)) + 1, statements)


def statements_of(text: str) -> List[ast.stmt]:
    """Where it has prompts, what follows those, but for what is shown to raise."""
    try:
        examples = doctest.DocTestParser().get_examples(text)
        return ast.parse("".join(one.source for one in examples if not one.exc_msg) if examples else text).body
    except (SyntaxError, ValueError):
        return []
