import collections
import json

from mlassay import an


@an.args(name=an.texts(max_len=30))
def through_json(name):
    if json.loads(json.dumps({"user": {"name": name}}))["user"]["name"].startswith("admin-" + "7"):
        raise RuntimeError("reserved")  # bug


@an.args(size=an.ints(0, 5000))
def through_counter(size):
    if collections.Counter([size // 3, 1234])[1234] == 2:
        raise RuntimeError("twice")  # bug
