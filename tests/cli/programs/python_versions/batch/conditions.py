import time
@an.args(n=an.ints(-3, 3))
@an.ensure(lambda result: result >= 0)  # postcondition
def f(n):
    return n
@an.timeout(0.5)
def stuck():
    time.sleep(600)  # hang
