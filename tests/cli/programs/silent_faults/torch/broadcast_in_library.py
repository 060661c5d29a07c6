@an.args(output=an.tensors("batch 1"), target=an.tensors("batch"))
def loss(output, target):
    return nn.functional.mse_loss(output, target)  # broadcast
