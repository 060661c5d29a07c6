@an.args(n=an.ints(0, 9))
def train(n):
    import waiting
    waiting._wait()
