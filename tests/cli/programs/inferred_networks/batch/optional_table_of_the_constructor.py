from typing import Optional


class Weighted(nn.Module):
    def __init__(self, weight: Optional[torch.Tensor] = None):
        super().__init__()
        self.weight = weight

    def forward(self, x):
        return x if self.weight is None else x * self.weight

    def predict(self, x):
        return self(x) > 0
