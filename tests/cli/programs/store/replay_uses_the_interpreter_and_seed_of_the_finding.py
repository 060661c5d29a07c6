import random, sys
from mlassay import an

@an.args(n=an.ints(0, 1000))
def sample(n):
    assert sys.version_info[1] not in (6, 14) or random.random() < 0.9
