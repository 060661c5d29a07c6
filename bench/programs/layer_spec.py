from mlassay import an


@an.args(spec=an.texts(0, 24))
def widths(spec):
    if not spec.startswith("mlp:"):
        return []
    if spec.endswith(",bias"):
        return [int(spec.split(":")[2])]  # expect: crash
    return [64]
