class Divergence(nn.Module):
    def __init__(self, d_model):
        super().__init__()
        self.register_buffer("weights", torch.ones(d_model))

    def forward(self, p, q):
        return (self.weights * p * (p / q).log()).sum(-1)
