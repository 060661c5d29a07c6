_scale = None
@an.args(n=an.ints(1, 50))
def scaled(n):
    global _scale
    if _scale is None:
        _scale = 100 // (n - 37)  # bug
    return _scale
