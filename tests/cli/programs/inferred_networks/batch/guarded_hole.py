class Pairs(nn.Module):
    def forward(self, x):
        batch, time, width = x.shape
        if time % 2:
            raise ValueError("the length must be even")
        return x.reshape(batch, time // 2, 2 * width)
