from mlassay import an

@an.args(pretrained=an.bools(), n=an.ints(0, 3))
def build(pretrained, n):
    if pretrained:
        open("weights.bin")
    return 1 / n  # bug
