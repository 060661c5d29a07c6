class Probe(nn.Module):
    def __init__(self, classes):
        super().__init__()
        self.backbone = nn.Linear(4, classes)
        self.backbone.load_state_dict(torch.hub.load_state_dict_from_url("https://weights.invalid/backbone.pt"))

    def forward(self, x):
        return self.backbone(x)
