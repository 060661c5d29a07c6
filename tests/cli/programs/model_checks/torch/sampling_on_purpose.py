class Uncertain(nn.Module):
    def forward(self, x):
        return F.dropout(x, 0.3, training=True)


class Latent(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(8, 8), nn.Dropout(0.5))

    def forward(self, x):
        mean = self.hidden(x)
        return mean + torch.randn_like(mean) + torch.bernoulli(mean.sigmoid())


class UncertainIfAsked(nn.Module):
    def __init__(self, always=False):
        super().__init__()
        self.always = always

    def forward(self, x):
        return F.dropout(x, 0.3, training=self.training or self.always)
