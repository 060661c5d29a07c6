class UNet(nn.Module):
    @an.args(width=an.ints(1, 4))
    def __init__(self, width):
        super().__init__()
        self.conv = nn.Conv2d(3, width, 3, padding=1)
    @an.args(x=an.tensors("batch 3 h w"))
    @an.dims(h=an.ints(2, 9), w=an.ints(2, 9))
    def forward(self, x):
        skip = self.conv(x)
        up = nn.functional.interpolate(nn.functional.max_pool2d(skip, 2), scale_factor=2)
        return torch.cat([up, skip], dim=1)  # bug
