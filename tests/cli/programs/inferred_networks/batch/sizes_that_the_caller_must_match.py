class Stack(nn.Module):
    def __init__(self, made, taken):
        super().__init__()
        self.grow, self.finish = nn.Conv2d(3, 7 * made, 1), nn.Conv2d(5 * taken, 1, 1)

    def forward(self, x):  # skipped
        return self.finish(self.grow(x))
