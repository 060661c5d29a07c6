class Classifier(nn.Module):
    def __init__(self, dim):
        super().__init__()
        self.head = nn.Linear(dim, 4)

    def forward(self, x, labels=None):
        logits = self.head(x)
        return nn.functional.cross_entropy(logits, labels) if self.training else logits
