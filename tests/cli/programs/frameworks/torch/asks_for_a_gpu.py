def load():
    return torch.ones(1).to("cuda:63")
