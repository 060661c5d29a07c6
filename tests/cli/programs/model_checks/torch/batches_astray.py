class Pooled(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.pool = nn.Conv1d(4, 8, 1), nn.AdaptiveAvgPool1d(1)

    def forward(self, x):
        x = self.conv(x)
        pooled = self.pool(x).squeeze()
        return pooled.softmax(dim=1)  # suspect


class WeightedVoxels(nn.Module):
    def forward(self, scores, target, weights):
        assert scores.dim() == 5 and target.shape == weights.shape
        spread = weights.unsqueeze(0).expand_as(scores)  # suspect
        return (spread * scores.log_softmax(1)).gather(1, target.unsqueeze(1)).mean()


class OneAtATime(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 3)

    def forward(self, x, y):
        return torch.cat([self.out(x), x.new_zeros(1, 1)], dim=1) + y.sum()


class Joined(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(8, 4, 1)

    def forward(self, deep, skip):
        taller, wider = deep.shape[2] - skip.shape[2], deep.shape[3] - skip.shape[3]
        skip = F.pad(skip, (taller, 0, wider, 0))
        return self.conv(torch.cat([deep, skip], dim=1))  # suspect


class ByColumn(nn.Module):
    def __init__(self, column=1):
        super().__init__()
        self.column = column

    def forward(self, columns):
        return columns[self.column].relu()


def painted(classes, colours):
    return torch.stack([colours[number].relu() * 2 for number in range(classes)])
