@an.args(a=an.tensors("batch 4"), b=an.tensors("batch 4"))
def distance(a, b):
    squares = ((a - b) ** 2).sum(-1)
    lengths = squares.sqrt()  # nonfinite
    return lengths.mean()
