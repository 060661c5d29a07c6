class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.BatchNorm1d(4)

    @an.args(x=an.tensors("batch 4"))
    def forward(self, x):
        return self.norm(x)
