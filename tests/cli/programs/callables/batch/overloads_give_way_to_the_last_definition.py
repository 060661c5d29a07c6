@typing.overload
def f(n: int) -> int: ...
@typing.overload
def f(n: str) -> str: ...
@an.args(n=an.ints(0, 1))
def f(n):
    return 1 / n  # bug
