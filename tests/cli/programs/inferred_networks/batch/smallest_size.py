class Deep(nn.Module):
    def __init__(self, channels):
        super().__init__()
        self.layers = nn.Sequential(nn.Conv2d(channels, 2, 7), nn.MaxPool2d(4), nn.Conv2d(2, 2, 5))

    def forward(self, x):
        return self.layers(x)
