CALLS = []
@an.args(n=an.ints())
def f(n):
    CALLS.append(n)
    return [0][len(CALLS) - 1]
