import torch
from torch import nn
class Skip(nn.Module):
    def __init__(self):
        super().__init__()
        self.down, self.up = nn.Conv2d(3, 4, 3, 2, 1), nn.ConvTranspose2d(4, 3, 2, 2)
    def forward(self, x):
        return x + self.up(self.down(x))  # bug
        # fixed: assert x.shape[2] % 2 == x.shape[3] % 2 == 0; return x + self.up(self.down(x))
