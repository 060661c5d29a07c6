def _plain(function):
    def wrapper(*args):
        return function(*args)
    return wrapper
@_plain
@an.args(n=an.ints(0, 3))
def inside(n):
    return 1 / n  # bug
@an.args(n=an.ints(0, 3))
@_plain
def outside(n):
    return 1 / n  # bug
