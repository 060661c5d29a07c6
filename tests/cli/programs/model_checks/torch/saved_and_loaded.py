class Features(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("directions", torch.randn(8, 4), persistent=False)  # reload-mismatch

    def forward(self, x):
        return (x @ self.directions).sin()


class Remembering(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.LazyLinear(2)
        self.calls = 0

    def forward(self, x):
        self.calls += 1
        return self.out(x.reshape(len(x), -1)[:, :1]) * self.calls


class Angles(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("known", None, persistent=False)

    def forward(self, steps):
        if self.known is None or self.known.shape != steps.shape:
            self.known = steps.detach().sin()
        return self.known
