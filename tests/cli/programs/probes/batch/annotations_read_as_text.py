from __future__ import annotations
def f(x: int if 1 else str) -> int or None:
    return x or 1
y: int or str = 1
log(f.__annotations__, __annotations__, f(0))
