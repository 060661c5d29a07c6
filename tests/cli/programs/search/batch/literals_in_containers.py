@an.args(sizes=an.lists(an.ints(0, 10**6)), options=an.dicts(an.texts(), an.bools()))
def f(sizes, options):
    if 90210 in sizes:
        return [][0]  # bug
    if "verbose" in options:
        return [][0]  # bug
