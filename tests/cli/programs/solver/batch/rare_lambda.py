@an.args(rows=an.ints(2, 10**4), columns=an.ints(2, 10**4), cells=an.ints(1, 10**8))
@an.require(lambda rows, columns, cells: rows * columns == cells)
def run(rows, columns, cells):
    if rows * columns != cells:
        return None + 1
    if rows == columns + 1234:
        return [][0]  # bug
