from annotest import an_language as an
from . import ZERO

@an.arg("n", an.integers(1, 5))
def f(n=ZERO):
    return 1 / n  # bug
