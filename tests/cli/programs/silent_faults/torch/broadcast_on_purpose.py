@an.args(prediction=an.tensors("batch"), target=an.tensors("batch"))
def pairwise(prediction, target):
    return (prediction[:, None] - target).abs().mean()
