import zlib
@an.args(n=an.ints(0, 1000))
def run(n):
    if n * 2 == 7:  # impossible
        if n > 1:  # beyond
            return 1
    if zlib.crc32(bytes(n)) == 12345:  # opaque
        return 2
    return 0
