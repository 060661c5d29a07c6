class Plan:
    def __init__(self, *sizes):
        self.sizes = sizes

class Stage(nn.Module):
    def __init__(self, recipe):
        super().__init__()
        self.mix = nn.Conv2d(*recipe.sizes)

    def forward(self, x):
        return self.mix(x).mean((2, 3)).squeeze().softmax(1)  # suspect

def small_model():
    return nn.Sequential(nn.Conv2d(3, 5, 8, stride=8), Stage(Plan(5, 7, 1)))
