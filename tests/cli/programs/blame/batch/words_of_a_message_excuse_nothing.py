@an.args(n=an.ints(0, 3))
def voice(n):
    if n == 1:
        raise LookupError("profile not found: no such file in the dataset directory")  # bug
    if n == 2:
        raise RuntimeError("Permission denied by the environment variable check: not set")  # bug
    return int("empty.txt" if n == 3 else "1")  # bug
