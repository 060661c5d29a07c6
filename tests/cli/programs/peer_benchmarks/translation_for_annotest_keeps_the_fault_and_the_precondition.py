from mlassay import an

@an.args(sizes=an.lists(an.ints(1, 3), max_len=2), step=an.anys(0, an.floats(1, 2)), flag=an.bools())
@an.require(lambda step: step > 0)
def largest(sizes, step, flag):
    scale = 1 / step
    return max(sizes) * scale  # expect: crash
