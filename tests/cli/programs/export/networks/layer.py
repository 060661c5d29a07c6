import torch
class Pool(torch.nn.Module):
    @an.args(x=an.tensors("batch width"))
    def forward(self, x):
        return x[:, ::2] + x[:, 1::2]  # bug
        # fixed: return x[:, ::2]
