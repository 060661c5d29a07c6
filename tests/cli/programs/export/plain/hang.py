@an.args(step=an.ints(0, 1))
@an.timeout(0.5)
def count(step):
    total = 0
    while total < 5: total += step  # bug
    # fixed: while total < 5: total += max(step, 1)
