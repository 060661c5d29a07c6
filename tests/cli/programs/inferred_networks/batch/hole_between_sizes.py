class Skip(nn.Module):
    def __init__(self, channels: int):
        super().__init__()
        self.down = nn.Conv2d(channels, channels, 3, stride=2, padding=1)

    def forward(self, x):
        return torch.cat([x, nn.functional.interpolate(self.down(x), scale_factor=2)], 1)  # suspect
