class Coder(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.down, self.up = nn.Linear(width, 3), nn.Linear(3, width)

    def forward(self, x):
        return self.up(self.down(x))

    def generate(self, count):
        return self.upward(torch.randn(count, 3))  # bug

    def training_step(self, batch, batch_idx):
        """A batch has rows of shape (batch, width), and their errors of shape (batch,)."""
        rows, errors = batch
        return nn.functional.mse_loss((self(rows) - rows).abs().mean(1, keepdim=True), errors)  # broadcast
