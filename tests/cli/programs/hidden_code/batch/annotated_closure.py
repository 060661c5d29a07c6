@an.args(warmup=an.ints(0, 3))
def schedule(warmup):
    @an.args(step=an.ints(0, 9))
    def rate(step):
        return min(1, step / warmup)  # bug

    return rate
