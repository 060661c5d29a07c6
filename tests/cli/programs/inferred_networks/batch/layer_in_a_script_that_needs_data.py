import package_that_is_not_installed

WIDTH = 6
rows = torch.load("rows.pt")
SCALE = rows.std()
settings = {"noise": None}
settings.update(torch.load("settings.pt"))
words = {}
for word in rows:
    words[word] = len(words)


class Pooled(nn.Module):
    def __init__(self):  # blocked
        super().__init__()
        self.linear = nn.Linear(WIDTH, 2)

    def forward(self, rows):
        return self.linear(rows).squeeze().softmax(dim=1)  # suspect


class Scaled(nn.Module):
    def forward(self, x):  # blocked
        return x / SCALE


class Noisy(nn.Module):
    def forward(self, x):  # blocked
        return x + settings["noise"] if self.training else x * len(settings)


class Counted(nn.Module):
    def forward(self, x):  # blocked
        return x / len(words)


while True:
    package_that_is_not_installed.log(Pooled()(rows))
