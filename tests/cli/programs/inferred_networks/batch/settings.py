from dataclasses import dataclass

@dataclass
class Config:
    vocab_size: int
    width: int
    dropout: float = 0.1

class Embed(nn.Module):
    def __init__(self, config: Config):
        super().__init__()
        self.table = nn.Embedding(config.vocab_size, config.width)

    def forward(self, tokens):
        return self.table(tokens).mean(1)
