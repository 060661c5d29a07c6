class Tokens(nn.Module):
    def __init__(self):
        super().__init__()
        self.words, self.positions = nn.Embedding(100, 32), nn.Embedding(16, 32)
    def forward(self, idx):
        return self.words(idx) + self.positions(torch.arange(idx.shape[1]))
