class Positions(nn.Module):
    def __init__(self, width=8):
        super().__init__()
        self.register_buffer("rates", torch.arange(1.0, width + 1))
        self.project = nn.Linear(width, width)

    def waves(self, steps, rates):
        angles = steps.unsqueeze(-1) / rates
        angles[..., 0::2] = torch.sin(angles[..., 0::2])
        return angles

    def forward(self, x):
        return self.project(x) + self.waves(torch.arange(x.shape[1], device=x.device), self.rates)
