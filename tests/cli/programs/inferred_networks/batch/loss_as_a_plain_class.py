class Hinge:
    def __init__(self, margin):
        self.margin = margin

    def __call__(self, scores, labels):
        return torch.clamp(self.margin - scores * labels, min=0).mean()
