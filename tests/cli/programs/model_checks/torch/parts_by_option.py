class Prefixed(nn.Module):
    def __init__(self, prefixes=0):
        super().__init__()
        self.prefixes = prefixes
        self.out = nn.Linear(8, 8)

    def forward(self, x):
        if self.prefixes > 0:
            x = F.dropout(x, 0.5)  # random-in-eval
        return self.out(x)


class TwoTasks(nn.Module):
    def __init__(self, task="forecast"):
        super().__init__()
        self.body = nn.Linear(8, 8)
        if task == "forecast":
            self.ahead = nn.Linear(8, 8)
        elif task == "fill":
            self.between = nn.Linear(8, 8)

    def forecast(self, x):
        return self.ahead(self.body(x))

    def forward(self, x):
        return getattr(self, "ahead", self.body)(self.body(x))


class Windowed(nn.Module):
    def __init__(self, causal=False, exact=False):
        super().__init__()
        self.causal, self.exact = causal, exact

    def forward(self, x):  # future-leak
        batch, time, width = x.shape
        scores = x @ x.transpose(1, 2) / width
        if self.causal:
            hidden = torch.ones(time, time, dtype=torch.bool, device=x.device).triu(1)
            if self.exact:
                hidden = hidden & hidden.T
            scores = scores.masked_fill(hidden, -1e4)
        return scores.softmax(-1) @ x


class Gated(nn.Module):
    def __init__(self, gate=False, norm=False):
        super().__init__()
        self.first = nn.Linear(8, 16 if gate else 8)
        self.norm = nn.LayerNorm(8) if norm else nn.Identity()

    def forward(self, x):
        return self.norm(self.first(x))  # suspect


class Settings:
    def __init__(self, options=None):
        self.width = options.width  # varied
