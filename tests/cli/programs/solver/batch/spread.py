@an.args(low=an.ints(0, 10**6), high=an.ints(0, 10**7))
@an.require(lambda low, high: high == 7 * low + 100003)
def run(low, high):
    fifth = struct.unpack("i", struct.pack("i", low))[0] // 200001
    if fifth == 1:
        return [][0]  # bug
    if fifth == 2:
        return [][1]  # bug
    if fifth == 3:
        return [][2]  # bug
