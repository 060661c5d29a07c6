class Masked(nn.Module):
    def __init__(self, uses_mask=True):
        super().__init__()
        self.uses_mask = uses_mask

    def forward(self, queries, keys, hidden):
        scores = torch.einsum("ble,bse->bls", queries, keys)
        if self.uses_mask:
            scores = scores.masked_fill(hidden.mask, float("-inf"))
        return torch.softmax(scores, dim=-1)  # guessed
