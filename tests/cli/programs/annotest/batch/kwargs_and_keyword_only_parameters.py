@an.arg("scale", an.integers(1, 2))
@an.arg("kwargs", an.dictionaries(an.sampled(["name"]), an.sampled(["a"])))
def f(*, scale, **kwargs):
    return kwargs["name"] * scale  # bug
