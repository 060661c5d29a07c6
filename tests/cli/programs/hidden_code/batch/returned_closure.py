@an.args(n=an.ints(0, 3))
def make(n):
    def step():
        return 1 / n  # bug

    return step
