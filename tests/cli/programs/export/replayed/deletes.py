import os
@an.args(n=an.ints(0, 1))
def clean(n):
    os.remove("precious.txt")
    return 1 / n  # bug
    # fixed: return n
