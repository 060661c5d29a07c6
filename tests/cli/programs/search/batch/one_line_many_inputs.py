@an.args(key=an.texts())
def f(key):
    return {}[key]  # bug
