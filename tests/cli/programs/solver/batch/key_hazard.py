OWNERS = {shard: 0 for shard in range(5000) if shard != 61 * 53}
@an.args(row=an.ints(0, 10**9))
def run(row):
    return OWNERS[(row + 17) % 5000]  # bug
