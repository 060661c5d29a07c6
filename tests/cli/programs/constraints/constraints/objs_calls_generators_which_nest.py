@an.generator
@an.args(n=an.ints(1, 4))
@an.require("n != 2")
def _row(n):
    return [0] * n
@an.generator()
@an.args(rows=an.lists(an.objs(_row), 1, 3))
def _table(rows, name="t"):
    return {name: rows}
@an.args(table=an.objs(_table))
def f(table):
    assert all(len(row) in (1, 3, 4) for row in table["t"])
    if len({len(row) for row in table["t"]}) > 1: raise Seen  # bug
