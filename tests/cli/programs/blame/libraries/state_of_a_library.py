import torch


class Probe(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.ones(2))

    def gradient_size(self):  # blocked
        return sum(one.grad.norm() for one in self.parameters())
