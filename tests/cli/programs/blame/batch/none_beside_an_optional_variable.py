LEVEL = os.getenv("MLASSAY_TEST_LEVEL")


@an.args(rank=an.ints(0, 3))
def medal(rank):
    if os.environ.get("MLASSAY_TEST_TRACE") or os.path.exists("trace.flag"):
        print(rank)
    return {0: "gold", 1: "silver", 2: "bronze"}.get(rank).title()  # bug


def title():
    return {}.get("title").strip()  # bug
