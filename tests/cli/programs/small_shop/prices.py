from mlassay import an

def _share(total, n):
    return total / n  # bug

@an.args(n=an.ints(0, 5))
def each(n):
    return _share(10, n) if n < 4 else 0

@an.args(n=an.ints(0, 5))
def twice(n):
    return 2 * _share(10, n)

@an.args(n=an.ints(0, 5))
def sound(n):
    if n > 9:
        return 0
    return n
