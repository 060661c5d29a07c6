"""A small encoder-decoder that labels each pixel. It has one bug."""

import torch
from mlassay import an
from torch import nn


class Segmenter(nn.Module):
    @an.args(classes=an.ints(2, 5), width=an.froms([4, 8]))
    def __init__(self, classes: int, width: int) -> None:
        super().__init__()
        self.stem = nn.Conv2d(3, width, 3, padding=1)
        self.down = nn.Conv2d(width, width, 3, stride=2, padding=1)
        self.up = nn.ConvTranspose2d(width, width, 2, stride=2)
        self.head = nn.Conv2d(2 * width, classes, 1)

    @an.args(x=an.tensors("batch 3 h w", min=0, max=1))
    @an.dims(batch=an.ints(1, 2), h=an.ints(8, 32), w=an.ints(8, 32))
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        fine = self.stem(x).relu()
        coarse = self.up(self.down(fine).relu())
        return self.head(torch.cat([fine, coarse], dim=1))
