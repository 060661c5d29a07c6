import parts
import torch
from mlassay import an
from torch import nn


class Whole(nn.Module):  # ran
    def __init__(self):
        super().__init__()
        self.layers = parts._Stack(parts._Heir())
        self.spare = parts._OnlyBuilt()

    @an.args(x=an.tensors("2 3", min=0, max=1))
    def forward(self, x):
        return self.layers(x)


class Faulty(nn.Module):  # ran
    @an.args(x=an.tensors("2 3", min=0, max=1))
    def forward(self, x):
        return x.view(5)


class Blocked(nn.Module):  # not run
    @an.args(x=an.tensors("2 3", min=0, max=1))
    def forward(self, x):
        return x + torch.load("absent.pt")


def reloaded():
    torch.save(nn.Identity(), "model.pt")
    model = torch.load("model.pt", weights_only=False)
    return model(torch.ones(1))  # computed
