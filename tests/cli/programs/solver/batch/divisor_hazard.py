@an.args(total=an.ints(10**4, 10**8), warmup=an.ints(1, 10**6))
def run(total, warmup):
    return 1 / (total - 3 * warmup - 12346)  # bug
