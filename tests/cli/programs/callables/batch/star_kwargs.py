@an.args(options=an.dicts(an.froms(["lr", "decay"]), an.floats(0, 1)))
def f(**options):
    assert set(options) <= {"lr", "decay"}
    return options["lr"]  # bug
@an.args(a=an.ints(), options=an.dicts(an.texts(1, 1), an.ints()))
def keys_never_clash_with_parameters(a, **options):
    return options.get("a", a)
