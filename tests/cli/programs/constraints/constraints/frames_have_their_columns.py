@an.args(table=an.frames({"age": an.ints(0, 99), "town": an.anys("Ulm", None), 7: 1.5}, min_rows=2, max_rows=3))
def f(table):
    assert list(table.columns) == ["age", "town", 7] and len(table) in (2, 3)
    assert table["age"].between(0, 99).all() and (table[7] == 1.5).all()
    if len(table) == 3 and table["town"].isna().any(): raise Seen  # bug
