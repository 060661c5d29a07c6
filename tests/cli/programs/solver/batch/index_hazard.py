TABLE = list(range(1000))
@an.args(step=an.ints(0, 10**9))
def run(step):
    return TABLE[(step * 7 + 500) % 100003 // 100002 * 1000]  # bug
