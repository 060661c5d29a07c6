import torch
from torch.utils.data import DataLoader

def epoch():
    batches = list(DataLoader(torch.arange(8), batch_size=2, num_workers=2))
    assert torch.cat(batches).tolist() == list(range(8))
