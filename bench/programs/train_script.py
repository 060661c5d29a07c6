import argparse

import torch
from mlassay import an
from torch import nn

an.module_test()

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--batch", type=int, default=4, choices=[1, 2, 4])
    options = parser.parse_args()
    model = nn.Sequential(nn.Linear(6, 8), nn.ReLU(), nn.Linear(8, 1))
    model(torch.randn(options.batch, 6)).view(4).sum().backward()  # expect: crash
