class Digits(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2d(1, 4, 5), nn.MaxPool2d(2))
        self.head = nn.Linear(4 * 12 * 12, 10)

    def forward(self, x):
        return self.head(self.features(x).flatten(1))
