class Fused(nn.Module):
    def forward(self, x):
        if self.training:
            raise RuntimeError("a fused layer can't be trained")
        return 2 * x
