@an.args(rest=an.ints())  # error
def f(*rest):  # blocked
    return rest
@an.args(options=an.int_lists())  # error
def g(**options):  # blocked
    return options
