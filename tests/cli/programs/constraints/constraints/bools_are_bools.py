@an.args(b=an.bools())
def f(b):
    if b is True: raise Seen  # bug
    if b is False: raise Seen  # bug
    raise AssertionError
