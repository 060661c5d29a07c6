from mlassay import an
from torch import nn


class PooledHead(nn.Module):
    @an.args(width=an.ints(2, 16))
    def __init__(self, width):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2d(3, width, 3), nn.AdaptiveAvgPool2d(1))
        self.classes = nn.Linear(width, 5)

    @an.args(pictures=an.tensors("batch 3 8 8", min=0, max=1))
    @an.dims(batch=an.ints(1, 4))
    def forward(self, pictures):
        scores = self.classes(self.features(pictures).squeeze())
        return scores.softmax(dim=1)  # expect: crash
