import torch
@an.args(x=an.tensors("batch", min=0, max=1))
def root(x):
    return torch.sqrt(x)  # bug
    # fixed: return torch.sqrt(x + 1e-6)
