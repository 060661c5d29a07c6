class Stack(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.grow, self.finish = nn.Conv2d(3, 2 * width, 1), nn.Conv2d(width, 1, 1)

    def forward(self, x):
        return self.finish(self.grow(x))  # suspect
