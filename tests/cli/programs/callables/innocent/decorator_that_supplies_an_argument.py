def _with_rate(function):
    @functools.wraps(function)
    def wrapper(n):
        return function(0.5, n)
    return wrapper
@_with_rate
def scale(rate=1, n=1):
    return rate * n
