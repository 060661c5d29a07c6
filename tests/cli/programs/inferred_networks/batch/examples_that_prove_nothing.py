class Project(nn.Module):
    """
    >>> Project()(torch.randn(2, 5))
    Traceback (most recent call last):
    RuntimeError: it takes four features
    """

    def __init__(self):
        super().__init__()
        self.mix = nn.Linear(4, 2)

    def forward(self, x):
        return self.mix(x)


def areas(boxes):
    return torch.prod(boxes[:, 2:] - boxes[:, :2], 1)


if __name__ == "__main__":
    areas(torch.zeros(0, 4))
