from mlassay import an

@an.args(a=an.ints(0, 10**6), b=an.ints(0, 10**6), c=an.texts(), d=an.ints(0, 10**6))
def f(a, b, c, d):
    if a == 1234:
        if b == 98765:
            if c == "same":
                if d == 555:
                    return [][0]  # bug
