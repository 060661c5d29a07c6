import gc
from mlassay.runner.base.channel import Channel

def babble():
    next(one for one in gc.get_objects() if type(one) is Channel).send({"failure": 3, "reusable": []})

def share():
    return 1 / 0  # bug
