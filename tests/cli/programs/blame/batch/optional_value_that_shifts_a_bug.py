@an.args(n=an.ints(0, 5))
def share(n):
    offset = int(os.getenv("MLASSAY_TEST_OFFSET") or 0)
    return 10 / (n + offset)  # bug


@an.args(remote=an.bools())
def header(remote):
    key = os.getenv("MLASSAY_TEST_KEY")
    if remote:
        return "Bearer " + key
    return ""
