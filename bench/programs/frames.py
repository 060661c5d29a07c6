import torch
from mlassay import an


@an.args(sound=an.tensors("400", min=-1, max=1), window=an.ints(8, 64), hop=an.ints(1, 32))
def frames(sound, window, hop):
    starts = range(0, len(sound) - window + hop, hop)
    return torch.stack([sound[start : start + window] for start in starts])  # expect: crash
