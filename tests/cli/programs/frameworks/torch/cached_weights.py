def load():
    weights = torch.hub.load_state_dict_from_url("file:///absent/small.pt")
    return 1 / int(weights["bias"] - 7)  # bug
