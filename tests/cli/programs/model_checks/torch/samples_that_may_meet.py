class TimeFirst(nn.Module):
    def __init__(self):
        super().__init__()
        self.mix = nn.TransformerEncoderLayer(8, 2, 16)

    def forward(self, x):
        return self.mix(x)


class OneSentence(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(8, 8)

    def forward(self, x):
        return self.rnn(x.reshape(len(x), 1, 8))[0]


class Similarity(nn.Module):
    def forward(self, pictures, texts):
        batch, width = pictures.shape
        return (pictures @ texts.T).log_softmax(dim=0).diagonal()


class MinibatchSpread(nn.Module):
    def forward(self, x):
        batch, channels, height, width = x.shape
        return x + (x - x.mean(dim=0)).abs().mean()


class OwnStatistics(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.BatchNorm2d(3, track_running_stats=False)

    def forward(self, x):
        if x[:, 0].numel() < 2:
            raise ValueError("too few values")
        return self.norm(x)


class SteadiedSoftmax(nn.Module):
    def forward(self, x):
        batch, width = x.shape
        powers = (x - x.max()).exp()
        return powers / powers.sum(dim=1, keepdim=True)


def mixed_up(x: torch.Tensor):
    batch, channels, height, width = x.shape
    return (x + x.flip(0)) / 2


class Critic(nn.Module):
    def forward(self, x):
        batch, _, height, width = x.shape
        spread = torch.sqrt(x.var(0, unbiased=False) + 1e-8).mean()
        return torch.cat([x, spread.expand(batch, 1, height, width)], 1)


class Blend(nn.Module):
    def forward(self, images):
        batch, channels, height, width = images.shape
        return 0.7 * images + 0.3 * images.roll(1, 0)
