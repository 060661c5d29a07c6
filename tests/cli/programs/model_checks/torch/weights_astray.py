class Stack(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = [nn.Linear(8, 8) for _ in range(2)]  # unregistered-parameter

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


class Fresh(nn.Module):
    def forward(self, x):
        return nn.Linear(x.shape[-1], 2)(x)  # unregistered-parameter


class Skipped(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Linear(8, 8)
        self.normalise = nn.LayerNorm(8)

    def forward(self, x):
        x = self.first(x)
        out = self.normalise(x)  # unused-parameter
        out = x.relu()
        return out


class SameNormTwice(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.LayerNorm(8), nn.LayerNorm(8)  # unused-parameter

    def forward(self, x):
        return self.first(self.first(x).relu())


class Private(nn.Module):
    def __init__(self):
        super().__init__()
        self._first = nn.Linear(8, 8)
        self._second = nn.Linear(8, 8)  # unused-parameter

    def forward(self, x):
        return self._first(self._first(x))
