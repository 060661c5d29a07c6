import time
from mlassay import an

@an.args(n=an.ints(0, 1000))
def serve(n):
    time.sleep(1000)

@an.args(n=an.ints(0, 9))
def sound(n):
    return n
