def surprise(logits: torch.Tensor, labels: torch.Tensor):
    shares = logits.sigmoid()
    return -(labels * shares.log() + (1 - labels) * (1 - shares).log())  # unstable


def smooth_surprise(logits: torch.Tensor, labels: torch.Tensor):
    return F.binary_cross_entropy_with_logits(logits, labels)


class Distance(nn.Module):
    def forward(self, prediction, target):
        return (prediction - target).pow(2).sum(-1).sqrt().mean()  # unstable


class MeanOverlap(nn.Module):
    def forward(self, scores, target):
        guess = F.one_hot(scores.argmax(1), scores.shape[1]).flatten(0, -2)
        truth = F.one_hot(target, scores.shape[1]).flatten(0, -2)
        return ((guess & truth).sum(0) / (guess | truth).sum(0)).mean()  # unstable


class KeptLabels(nn.Module):
    def __init__(self, ignore_index=255):
        super().__init__()
        self.ignore_index = ignore_index

    def forward(self, scores, target):
        losses = F.cross_entropy(scores, target, ignore_index=self.ignore_index, reduction="none")
        return losses.sum() / (target != self.ignore_index).sum()  # unstable


class SoftFocal(nn.Module):
    def forward(self, scores, target):
        surprise = F.cross_entropy(scores, target)
        return (1 - torch.exp(-surprise)) ** 2 * surprise


class Weighted(nn.Module):
    def __init__(self, ignore_index=-100):
        super().__init__()
        self.loss = nn.NLLLoss(reduction="none", ignore_index=ignore_index)

    def forward(self, logits, labels):
        batch, classes = logits.shape
        logs = logits.log_softmax(-1)
        sureness = logs[torch.arange(batch, device=logs.device), labels].exp()  # suspect
        return ((1 - sureness) * self.loss(logs, labels)).sum()


class Tagger(nn.Module):
    def __init__(self, ignore_index=-100):
        super().__init__()
        self.ignore_index = ignore_index
        self.words = nn.Embedding(40, 8)

    def forward(self, tokens):
        return self.words(tokens)
