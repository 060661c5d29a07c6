import torch
@an.args(pred=an.tensors("n 1"), target=an.tensors("n"))
def loss(pred, target):
    return torch.nn.functional.mse_loss(pred, target)  # bug
    # fixed: return torch.nn.functional.mse_loss(pred[:, 0], target)
