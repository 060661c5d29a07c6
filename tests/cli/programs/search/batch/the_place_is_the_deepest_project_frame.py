import json
@an.args(s=an.texts())
def f(s):
    return json.loads(s)  # bug
