class Head(nn.Module):
    def forward(self, x):
        return x.squeeze().mean(dim=1)  # bug
@an.args(x=an.tensors("batch 4"))
def f(x):
    return nn.Sequential(nn.Linear(4, 3), Head())(x)
