@an.args(x=an.tensors("batch 4"))
def energy(x):
    return (x**4).sum()
