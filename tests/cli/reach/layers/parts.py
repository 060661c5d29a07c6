import abc

from torch import nn


class Base(nn.Module):  # ran
    @abc.abstractmethod
    def forward(self, x):
        raise NotImplementedError


class _Inner(Base):  # ran
    def forward(self, x):
        return x + 1


class _Heir(_Inner):  # ran
    pass


class _Stack(nn.Sequential):  # ran
    pass


class _OnlyBuilt(nn.Module):  # not run
    def forward(self, x):
        return x


class _UnusedHeir(_Inner):  # not run
    pass
