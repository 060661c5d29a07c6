from mlassay import an

calls = []

@an.args(n=an.ints(0, 1000))
def step(n):
    calls.append(n)
    assert len(calls) != 5
