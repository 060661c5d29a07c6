import waiting
from mlassay import an

@an.args(n=an.ints(0, 1))
def train(n):
    1 / n
    waiting._wait()
