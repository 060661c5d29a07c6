try:
    import mlassay_test_absent as fast
except ImportError:
    fast = None


def accelerated():  # blocked
    return fast.total([1, 2])


def either_way():
    if fast is not None:
        return fast.total([1, 2])
    return sum([1, "2"])  # bug
