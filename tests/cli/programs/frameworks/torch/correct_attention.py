class Attention(nn.Module):
    @an.args(width=an.ints(1, 16), heads=an.ints(1, 4))
    @an.require(lambda width, heads: width % heads == 0)
    def __init__(self, width, heads):
        super().__init__()
        self.attention = nn.MultiheadAttention(width, heads, batch_first=True)
    @an.args(x=an.tensors("batch time width"))
    @an.ensure(lambda result, x: result.shape == x.shape)
    def forward(self, x):
        return self.attention(x, x, x)[0]
