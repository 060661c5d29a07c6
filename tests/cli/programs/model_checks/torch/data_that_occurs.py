def surprise(logits: torch.Tensor, labels: torch.Tensor):
    shares = logits.sigmoid()
    return -(labels * shares.log() + (1 - labels) * (1 - shares).log())  # unstable
