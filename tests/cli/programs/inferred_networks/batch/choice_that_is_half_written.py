class Pool(nn.Module):
    def __init__(self, how="mean"):
        super().__init__()
        assert how in ("mean", "max")
        self.how = how

    def forward(self, x):
        if self.how == "mean":
            pooled = x.mean(1)
        return pooled  # suspect
