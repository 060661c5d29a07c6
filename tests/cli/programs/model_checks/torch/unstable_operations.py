class AngularMargin(nn.Module):
    def __init__(self):
        super().__init__()
        self.centres = nn.Parameter(torch.randn(5, 8))

    def forward(self, x):
        cosine = F.linear(F.normalize(x), F.normalize(self.centres))
        return torch.cos(torch.acos(cosine) + 0.5)  # unstable


class ClampedMargin(nn.Module):
    def __init__(self):
        super().__init__()
        self.centres = nn.Parameter(torch.randn(5, 8))

    def forward(self, x):
        cosine = F.linear(F.normalize(x), F.normalize(self.centres))
        return torch.cos(torch.acos(cosine.clamp(-1 + 1e-6, 1 - 1e-6)) + 0.5)


def doubt(scores: torch.Tensor):
    return -(1 - scores.sigmoid()).log().mean()  # unstable


class Scaled(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner = nn.Linear(8, 8)

    def forward(self, x):
        x = self.inner(x)
        return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6)


class Quotient(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner = nn.Linear(8, 8)

    def forward(self, x):
        return x / (1 + self.inner(x).abs())


class FlatSurprise(nn.Module):
    def forward(self, pred, target):
        sure, target = torch.sigmoid(pred.view(-1)), target.view(-1)
        assert sure.min() > 1e-12
        return -(target * torch.log(sure) + (1 - target) * torch.log(1 - sure)).mean()  # unstable


class GuardedSurprise(nn.Module):
    def forward(self, pred, target):
        sure = torch.sigmoid(pred)
        return -(target * torch.log(sure + 1e-7) + (1 - target) * torch.log(1 - sure + 1e-7)).mean()
