import torch


def on_a_mac():  # blocked
    return torch.ones(2).to("mps")


def device_name():  # blocked
    return torch.cuda.get_device_name(0)


def per_device():  # blocked
    return 64 // torch.cuda.device_count()


def bug_on_any_device():
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return torch.ones(2, device=device) + torch.ones(3, device=device)  # bug


def seeded_on_a_gpu():  # blocked
    return torch.Generator(device="mps").manual_seed(1)
