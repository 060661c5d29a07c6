import annotest.an_language as language
from annotest.an_language import arg, integers
@language.arg("n", language.integers(0, 1))
def aliased(n):
    return 1 / n  # bug
@arg("n", integers(0, 1))
def bare(n):
    return 1 / n  # bug
