@an.args(
    a=an.ints(0, 1),
    b=an.lists(
        an.ints(3, 2),  # error
    ),
)
def f(a, b):  # blocked
    return a
