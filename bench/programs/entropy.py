import torch
from mlassay import an


@an.args(shares=an.tensors("batch 4", min=0, max=1))
@an.dims(batch=an.ints(1, 4))
def entropy(shares):
    return -(shares * torch.log(shares)).sum(dim=1)  # expect: non-finite
