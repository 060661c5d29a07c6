@an.args(total=an.ints(0, 10**8), parts=an.ints(0, 10**6))
def run(total, parts):
    if total == 3 * parts + 12346:
        return 0
    return [1, 2, 3][total % 3] / (total - 3 * parts - 12346)
