def _scale(x):
    return x * 2 if x.dim() == 1 else x
@an.args(x=an.tensors((2,), min=1, max=1))
def f(x):
    return torch.compile(_scale, backend="eager", fullgraph=True)(x)
