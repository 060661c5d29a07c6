class LateMask(nn.Module):
    def __init__(self):
        super().__init__()
        self.mix = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)

    def forward(self, x, mask):  # mask-leak
        batch, time, width = x.shape
        return (self.mix(x) * mask[:, :, None]).sum(dim=1)


class LostMask(nn.Module):
    def forward(self, x, mask):
        batch, time, width = x.shape
        scores = x @ x.transpose(1, 2)
        scores.masked_fill(mask[:, None, :], -1e4)  # mask-leak
        return scores.softmax(dim=-1) @ x


class Focal(nn.Module):
    def __init__(self, ignore_index=-1):
        super().__init__()
        self.ignore_index = ignore_index

    def forward(self, logits, target):  # mask-leak
        batch, classes, steps = logits.shape
        losses = F.nll_loss(logits.log_softmax(dim=1), target, ignore_index=self.ignore_index, reduction="none")
        return losses.mean() * (1 - logits.softmax(dim=1).amax(dim=1)).mean()


class MaskedTooLate(nn.Module):
    def forward(self, x, mask):  # mask-leak
        batch, time, width = x.shape
        shares = x.mean(-1).softmax(-1) * mask.view(batch, time)
        return (shares.unsqueeze(-1) * x).sum(1)
