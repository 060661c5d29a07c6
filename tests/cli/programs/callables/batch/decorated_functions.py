def _logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
@_logged
@an.args(n=an.ints(0, 3))
def inside(n):
    return 1 / n  # bug
@an.args(n=an.ints(0, 3))
@_logged
def outside(n):
    return 1 / n  # bug
@functools.lru_cache(4)
@an.args(n=an.ints(0, 3))
def cached(n):
    return 1 / n  # bug
@an.args(n=an.ints(0, 3))
@functools.singledispatch
def dispatched(n):
    return 1 / n  # bug
