import scale
def weigh(content):
    name = _labels(content)[0]
    return {}
