class Standardise(nn.Module):
    @an.args(x=an.tensors("batch 4"))
    def forward(self, x):
        if self.training:
            return x / (x.std(0) + 1e-5)  # nonfinite
        return x
