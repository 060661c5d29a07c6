@an.args(n=an.ints(0, 1))
@an.timeout(0.5)
def stuck(n):
    time.sleep(600 * n)  # hang
@an.args(n=an.ints(0, 3))
@an.timeout(20)
def quick(n):
    return n
