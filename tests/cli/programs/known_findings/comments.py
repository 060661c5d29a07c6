from mlassay import an

@an.args(n=an.ints(0, 1))
def same_line(n):
    return 1 / n  # mlassay: ignore[crash]

@an.args(n=an.ints(0, 1))
def above(n):
    # mlassay: ignore[hang, crash] n is never 0 in production
    return 1 / n

@an.args(n=an.ints(0, 1))
def wrapped(n):
    return max(
        1 / n,
        2,
    )  # noqa  #mlassay:ignore[crash]

@an.args(n=an.ints(0, 1))
def other_kind(n):
    return 1 / n  # mlassay: ignore[hang]  # bug

@an.args(n=an.ints(0, 1))
def earlier_statement(n):
    m = n  # mlassay: ignore[crash]
    return 1 / m  # bug

@an.args(n=an.ints(0, 1))
def in_a_string(n):
    return "it's # mlassay: ignore[crash]", 1 / n  # bug

@an.args(n=an.ints(0, 1))
def misspelled(n):
    return 1 / n  # mlassay: ignore[crsh]  # bug

@an.args(n=an.ints(0, 1))
def without_kind(n):
    return 1 / n  # mlassay: ignore  # bug
