class Decoding(nn.Module):
    def __init__(self, self_attention, d_model):
        super().__init__()
        self.self_attention = self_attention
        self.mix = nn.Conv1d(d_model, d_model, kernel_size=3, padding=1)

    def forward(self, x, x_mask=None):
        x = x + self.self_attention(x, x, x, attn_mask=x_mask)[0]
        return self.mix(x.permute(0, 2, 1)).transpose(1, 2)
