import os
from mlassay import an

@an.args(n=an.ints())
def f(n):
    return 1 / (os.urandom(1)[0] % 64)
