class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.words = nn.Embedding(20, 6)

    def forward(self, tokens, targets=None):
        scores = self.words(tokens)
        if targets is None:
            return scores
        return nn.functional.cross_entropy(scores[:, 1:].view(-1, 6), targets[:, 1:].flatten(), reduction="sum")  # suspect
