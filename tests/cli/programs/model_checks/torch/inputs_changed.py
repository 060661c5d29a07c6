def centred(points: torch.Tensor):
    points -= points.mean()  # input-changed
    return points.abs()


def centre_(points: torch.Tensor):
    points -= points.mean()
    return points


def clip(points: torch.Tensor):
    """Clips them in place."""
    return points.clamp_(0, 1)


class Activation(nn.Module):
    def __init__(self):
        super().__init__()
        self.relu = nn.ReLU(inplace=True)

    def forward(self, x):
        return self.relu(x)
