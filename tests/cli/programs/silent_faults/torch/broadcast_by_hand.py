@an.args(prediction=an.tensors("batch 1"), target=an.tensors("batch"))
def loss(prediction, target):
    return (prediction - target).abs().mean()  # broadcast
