import dataclasses

from blocks import *


@dataclasses.dataclass
class Plan:
    width: int = 28672
    depth: int = 80

    def split_sizes(self):
        return self.width, self.width


class Giant(nn.Module):
    def __init__(self, plan):
        super().__init__()
        self.words = nn.Embedding(10, plan.width)
        self.blocks = nn.ModuleList(Heads(plan) for _ in range(plan.depth))

    def forward(self, tokens):
        return sum(block(self.words(tokens)) for block in self.blocks)


class Stale(nn.Module):
    def __init__(self, table):
        super().__init__()
        self.table = table

    def forward(self, x):
        return x + self.table.weight[:, 1:]  # bug


class Tested(nn.Module):
    def __init__(self, spelling):
        super().__init__()
        self.mix = nn.Linear(*map(int, spelling.split("x")))

    def forward(self, x):
        return self.mix(x)


class Configured(nn.Module):
    def __init__(self, net, spelling, password):
        super().__init__()
        self.net, self.head = net, nn.Linear(net.out_features, int(spelling[1:]))

    def forward(self, x):
        return self.head(self.net(x))
