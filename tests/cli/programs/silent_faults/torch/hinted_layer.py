from jaxtyping import Float

class Pool(nn.Module):
    def __init__(self, width: int):  # skipped
        super().__init__()
        self.out = nn.Linear(width, width)

    def forward(self, x: Float[torch.Tensor, "b t width"]) -> Float[torch.Tensor, "b width"]:  # misshapen
        return self.out(x.mean(1)).squeeze(0)
