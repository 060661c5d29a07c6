class Mixer(nn.Module):
    def __init__(self, width, scaled=False):
        super().__init__()
        self.mix, self.scaled = nn.Linear(width, width), scaled
        self.scale = nn.Parameter(torch.ones(width))  # unused-parameter

    def forward(self, x):
        return self.mix(x) * self.scales if self.scaled else self.mix(x)  # suspect
