import abc

import torch
from torch import nn

Layer = nn.Module


class Base(nn.Module, abc.ABC):  # model
    @abc.abstractmethod
    def forward(self, x): ...


class _Private(Layer):  # model
    def forward(self, x):
        return x


class Stack(nn.Sequential):  # model
    pass


class Mixin:
    def forward(self, x):
        return x


class Square(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        return x * x


class Rows(torch.utils.data.Dataset):
    pass


class Frozen(nn.Parameter):
    pass
