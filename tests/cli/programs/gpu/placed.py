DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Shifted(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 2).cuda()

    def forward(self, x):
        return self.out(x + torch.ones(8, dtype=x.dtype).to(DEVICE))
