class Windows(nn.Module):
    def __init__(self, img_size=16):
        super().__init__()

    def forward(self, x):
        batch, channels, h, w = x.shape
        return x.view(batch, channels, h // 4, 4, w // 4, 4)
