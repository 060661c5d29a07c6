class Classes(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 3)

    def forward(self, x):
        batch, width = x.shape
        return self.out(x).softmax(dim=0)  # batch-leak


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(10, 8)
        self.rnn = nn.LSTM(8, 8)

    def forward(self, tokens):
        states, _ = self.rnn(self.table(tokens))  # batch-leak
        return states.mean(dim=1)


class Scaled(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 4, 3)

    def forward(self, x):
        return self.conv(x / (x.std() + 1))  # batch-leak
