class Bottleneck(nn.Module):
    def __init__(self, inputs, middle):
        super().__init__()
        self.body = nn.Sequential(nn.Conv2d(inputs, middle, 1), nn.Conv2d(middle, 4 * middle, 1))

    def forward(self, x):
        return x + self.body(x)


class Normalise(nn.Module):
    def forward(self, pictures):
        if any(picture.dim() != 3 for picture in pictures):
            raise ValueError("a picture has three axes")
        return [picture - torch.tensor([0.5, 0.4, 0.3])[:, None, None] for picture in pictures]  # varied
