class LargeConstant(nn.Module):
    def forward(self, x):
        return x.masked_fill(x < 0, -1e9).softmax(dim=-1)  # varied


class LeftOnTheHost(nn.Module):
    def forward(self, x):
        return x + torch.arange(x.shape[-1])  # varied


class Placed(nn.Module):
    def __init__(self, device="cpu"):
        super().__init__()
        self.steps = torch.arange(8, device=device)

    def forward(self, x):
        return x + self.steps + torch.ones(8).to(x) + torch.tensor(1.0)


class Flat(nn.Module):
    def forward(self, x):
        batch, channels, height, width = x.shape
        return x.view(batch, -1)  # varied


class LimitOfTheInput(nn.Module):
    def forward(self, x):
        scores = x @ x.transpose(-1, -2)
        return scores.masked_fill(scores < 0, torch.finfo(x.dtype).min).softmax(dim=-1)  # varied


class LimitOfTheScores(nn.Module):
    def forward(self, x):
        scores = x @ x.transpose(-1, -2)
        return scores.masked_fill(scores < 0, torch.finfo(scores.dtype).min).softmax(dim=-1)


class Rows(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 4)

    def forward(self, x):
        rows = self.out(x.view(-1, 8))  # suspect
        return rows.view(*x.shape[:-1], 4)


class OnlyRows(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 4)

    def forward(self, x):
        return self.out(x.view(-1, 8))  # varied


class MovedByHand(nn.Module):
    def forward(self, x):
        return x.relu()

    def _apply_scale(self, device):
        return super(Rows, self).to(device)  # suspect

    def to(self, device):
        return self._apply_scale(device)
