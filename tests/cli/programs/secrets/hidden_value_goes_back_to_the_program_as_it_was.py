import os
from mlassay import an

@an.args(model=an.froms([os.environ["MODEL"]]), n=an.ints(0, 3))
def load(model, n):
    assert model == os.environ["MODEL"]
    return model * (6 // n)  # bug
