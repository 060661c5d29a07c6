def g(x):
    pass


def h():
    pass
