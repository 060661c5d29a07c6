import soundfile
import sqlalchemy
import torch
import torchvision


def digits():  # blocked
    return torchvision.datasets.MNIST("data")


def samples():  # blocked
    return soundfile.read("clips/first take.wav")


def join_group():  # blocked
    torch.distributed.init_process_group("gloo", init_method="env://")


def database():  # blocked
    return sqlalchemy.create_engine("sqlite:///stores/absent/items.db").connect()
