class Noisy(nn.Module):
    def __init__(self, rate=0.0):
        super().__init__()
        self.rate = rate

    def forward(self, x):
        return functional.dropout(x, self.rate) if self.rate else x  # suspect
