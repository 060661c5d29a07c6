@an.args(options=an.dicts(an.ints(), an.ints(), 1))  # error
def f(**options):  # blocked
    return options
