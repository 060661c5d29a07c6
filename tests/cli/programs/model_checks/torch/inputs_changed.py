def centred(points: torch.Tensor):
    points -= points.mean()  # input-changed
    return points.abs()


def centre_(points: torch.Tensor):
    points -= points.mean()
    return points


def clip(points: torch.Tensor):
    """Clips them in place."""
    return points.clamp_(0, 1)


class Activation(nn.Module):
    def __init__(self):
        super().__init__()
        self.relu = nn.ReLU(inplace=True)

    def forward(self, x):
        return self.relu(x)


class MarksWipedOut(nn.Module):
    def forward(self, logits, labels):
        is_void = labels == 255
        labels[is_void] = 0  # input-changed
        return (-logits.log_softmax(1).gather(1, labels[:, None])[:, 0] * ~is_void).sum()


class MarksWipedOutOfACopy(nn.Module):
    def forward(self, logits, labels):
        is_void, labels = labels == 255, labels.clone()
        labels[is_void] = 0
        return (-logits.log_softmax(1).gather(1, labels[:, None])[:, 0] * ~is_void).sum()
