@an.args(n=an.ints(0, 3))
def weight(n):
    if os.path.exists("override.txt"):
        return 1
    if n == 0:
        raise LookupError("no weight")  # bug
    return n
