class Block(nn.Module):
    def __init__(self, config, activation):
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(config.width, config.width) for _ in range(config.depth))
        self.activation = activation()

    def forward(self, x):
        for layer in self.layers:
            x = self.activation(layer(x))
        return x
