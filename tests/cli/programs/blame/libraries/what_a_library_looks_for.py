import torch
import torchvision


def digits():  # blocked
    return torchvision.datasets.MNIST("data")


def scripted():  # blocked
    return torch.jit.load("models/scripted.pt")


def join_group():  # blocked
    torch.distributed.init_process_group("gloo", init_method="env://")
