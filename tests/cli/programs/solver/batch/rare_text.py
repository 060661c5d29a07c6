@an.args(name=an.texts(0, 20))
@an.require(lambda name: name.startswith("layer.") and name.endswith(".bias"))
def run(name):
    return [][0]  # bug
