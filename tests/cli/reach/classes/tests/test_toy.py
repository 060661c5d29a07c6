from torch import nn


class Toy(nn.Module):
    pass
