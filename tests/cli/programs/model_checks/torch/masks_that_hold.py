class TrueIsPadding(nn.Module):
    def forward(self, x, mask):
        batch, time, width = x.shape
        scores = (x @ x.transpose(1, 2)).masked_fill(mask[:, None, :], -1e4)
        return scores.softmax(dim=-1) @ x


class PaddedWithZeros(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(8, 8, 3, padding=1)

    def forward(self, x, mask):
        batch, time, width = x.shape
        return self.conv(x.transpose(1, 2)).transpose(1, 2) * mask[:, :, None]


class Dice(nn.Module):
    def forward(self, scores, mask):
        shares = scores.sigmoid()
        return (shares * mask).sum() / (shares.sum() + mask.sum() + 1)


class WithClassToken(nn.Module):
    def forward(self, x, mask):
        batch, time, width = x.shape
        x = torch.cat([x[:, :1], x], dim=1)
        scores = (x @ x.transpose(1, 2)).masked_fill(F.pad(mask, (1, 0))[:, None, :], -1e4)
        return scores.softmax(dim=-1) @ x
