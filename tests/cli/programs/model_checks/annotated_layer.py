from torch import nn

from mlassay import an


class Shares(nn.Module):
    @an.args(x=an.tensors("batch 4", min=-1, max=1))
    def forward(self, x):
        return x.masked_fill(x > 2, -1e9).softmax(dim=0)  # batch-leak
