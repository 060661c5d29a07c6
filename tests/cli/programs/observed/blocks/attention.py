from torch import nn


class Heads(nn.Module):
    """No guess would find that its width must be seven heads wide."""

    def __init__(self, plan):
        super().__init__()
        self.mix = nn.Linear(*plan.split_sizes())

    def forward(self, x):
        return self.mix(x).unflatten(-1, (7, -1)).squeeze().softmax(3)  # suspect
