from mlassay import an


def _ratio(a, b):
    return 1 + a // b  # bug


@an.args(size=an.ints(1, 9), parts=an.ints(0, 9))
def split(size, parts):
    if size > 100:
        return 0
    return _ratio(size, parts)
