class Student(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(8, 8)
        self.auxiliary = nn.Linear(8, 2)
        self.decoder = nn.Linear(8, 8)
        self.probe = nn.Linear(8, 1)
        self.frozen = nn.Linear(8, 8)
        self.experts = nn.ModuleList(nn.Linear(8, 8) for _ in range(4))

    def forward(self, x):
        with torch.no_grad():
            x = self.frozen(x)
        x = self.experts[0](self.body(x))
        return (x, self.auxiliary(x)) if self.training else x

    def decode(self, x):
        return self.decoder(x)


def probe_of(student):  # skipped
    return student.probe
