import package_that_is_not_installed

WIDTH = 6
rows = torch.load("rows.pt")
SCALE = rows.std()


class Pooled(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(WIDTH, 2)

    def forward(self, rows):
        return self.linear(rows).squeeze().softmax(dim=1)  # suspect


class Scaled(nn.Module):
    def forward(self, x):  # skipped
        return x / SCALE


while True:
    package_that_is_not_installed.log(Pooled()(rows))
