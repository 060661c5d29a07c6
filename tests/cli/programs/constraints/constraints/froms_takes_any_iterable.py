@an.args(a=an.froms(range(2, 5)), b=an.froms({"x": 1}), c=an.froms(iter([4, 9])), d=an.froms({"p", "q"}))
def f(a, b, c, d):
    assert a in (2, 3, 4) and b == "x" and c in (4, 9) and d in "pq"
    if (a, c, d) == (4, 9, "q"): raise Seen  # bug
