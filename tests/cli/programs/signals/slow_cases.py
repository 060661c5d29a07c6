import os, select
from mlassay import an
from waiting import _wait

calls = []

@an.args(n=an.ints(0, 10**6))
def slow(n):
    select.select([], [], [], 0.03)
    calls.append(n)
    if len(calls) == 3 and os.path.getsize(FLAG):
        _wait()
