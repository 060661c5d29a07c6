class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 4)

    def forward(self, x):
        return F.dropout(self.out(x), p=0.3)  # random-in-eval


class Attend(nn.Module):
    def __init__(self, rate=0.0):
        super().__init__()
        self.rate = rate

    def forward(self, x):
        batch, time, width = x.shape
        return F.scaled_dot_product_attention(x, x, x, dropout_p=self.rate)  # random-in-eval


class DropBranch(nn.Module):
    def forward(self, x):
        return x * torch.empty_like(x).bernoulli_(0.5)  # random-in-eval
