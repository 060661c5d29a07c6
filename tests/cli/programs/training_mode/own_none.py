class Head(nn.Module):
    def __init__(self, dim, noise=None):
        super().__init__()
        self.project, self.noise = nn.Linear(dim, 4), noise

    def forward(self, x, scale=None):
        if scale is not None:
            x = x * scale
        if self.training:
            x = self.noise(x)  # suspect
        return self.project(x)
