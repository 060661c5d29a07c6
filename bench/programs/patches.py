from mlassay import an
from torch import nn


class Patches(nn.Module):
    def __init__(self):
        super().__init__()
        self.project = nn.Linear(3 * 4 * 4, 8)

    @an.args(pictures=an.tensors("batch 3 side side", min=0, max=1))
    @an.dims(batch=an.ints(1, 2), side=an.ints(4, 32))
    def forward(self, pictures):
        return self.project(pictures.reshape(len(pictures), -1, 3 * 4 * 4))  # expect: crash
