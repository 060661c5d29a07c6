import torch
from mlassay import an


@an.args(pictures=an.tensors("2 3 side side", min=0, max=1), size=an.ints(2, 8))
@an.dims(side=an.ints(8, 24))
@an.ensure(lambda result, size: result.shape[-1] == size)  # expect: postcondition
def centre_crop(pictures: torch.Tensor, size):
    margin = (pictures.shape[-1] - size) // 2
    return pictures[..., margin:-margin, margin:-margin]
