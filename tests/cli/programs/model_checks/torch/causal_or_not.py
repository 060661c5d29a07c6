class CausalConv(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(4, 4, 3, padding=1)

    def forward(self, x):  # future-leak
        batch, channels, time = x.shape
        return self.conv(x)


class CausalPaddedConv(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(4, 4, 3)

    def forward(self, x):
        batch, channels, time = x.shape
        return self.conv(F.pad(x, (2, 0)))


class Attention(nn.Module):
    """Causal if asked."""

    def __init__(self, causal=False):
        super().__init__()
        self.causal = causal

    def forward(self, x):
        batch, time, width = x.shape
        return F.scaled_dot_product_attention(x, x, x, is_causal=self.causal)


class CausalByItsCaller(nn.Module):
    def forward(self, x, mask=None):
        batch, time, width = x.shape
        return F.scaled_dot_product_attention(x, x, x, attn_mask=mask)


class CausalBlocks(nn.Module):
    def __init__(self):
        super().__init__()
        self.out = nn.Linear(8, 8)

    def forward(self, x):  # future-leak
        batch, time, width = x.shape
        pairs = self.out(x).reshape(batch, time // 2, 2, width)
        return (pairs + pairs.flip(2)).reshape(x.shape)
