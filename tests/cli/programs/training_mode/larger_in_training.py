class WithAuxiliaryHead(nn.Module):
    def __init__(self):
        super().__init__()
        self.main, self.auxiliary = nn.Conv2d(3, 2, 1), nn.Conv2d(2, 1, 20)

    def forward(self, x):
        x = self.main(x)
        return (x, self.auxiliary(x)) if self.training else x
