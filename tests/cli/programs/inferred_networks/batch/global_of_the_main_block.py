def doubled(x):  # skipped
    return torch.relu(x.to(device)) * 2


if __name__ == "__main__":
    device = "cpu"
