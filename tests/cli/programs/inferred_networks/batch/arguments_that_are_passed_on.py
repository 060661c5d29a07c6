class Base(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.mix = nn.Linear(width, width)

    def forward(self, x):
        return self.mix(x)


class Doubled(Base):
    def __init__(self, *args, **kwargs):  # blocked
        super().__init__(*args, **kwargs)
        self.mix = nn.Sequential(self.mix, nn.ReLU())
