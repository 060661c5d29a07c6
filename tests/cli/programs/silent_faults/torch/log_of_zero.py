@an.args(p=an.tensors("batch 3", min=0, max=1))
def entropy(p):
    logs = torch.log(p)  # nonfinite
    return -(p * logs).sum()
