import zlib

@an.args(h=an.ints(1, 1000), w=an.ints(1, 1000))
def bucket(h, w):
    return [0, 1][zlib.crc32(f"{h} {w}".encode()) % 3]  # bug
