class Norm(nn.Module):
    def __init__(self, channels, channels_last=False):
        super().__init__()
        self.norm, self.channels_last = nn.GroupNorm(1, channels), channels_last

    def forward(self, x):
        return self.norm(x.movedim(-1, 1) if self.channels_last else x)
