from mlassay import an

@an.args(names=an.lists(an.texts()))
def first(names):
    return names[0]  # bug

def needs(something):
    return something
