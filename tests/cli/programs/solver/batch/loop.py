@an.args(size=an.ints(1, 10**7))
def run(size):
    for _ in range(4):
        size = size // 2 + 1
    if size == 54321:
        return [][0]  # bug
