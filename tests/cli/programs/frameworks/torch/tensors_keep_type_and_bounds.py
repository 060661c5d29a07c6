@an.args(x=an.tensors((2, 3)), y=an.tensors("n", dtype="int64", min=0, max=4))
@an.args(half=an.tensors("n", dtype=an.froms([torch.float16, torch.bfloat16])))
def f(x, y, half):
    assert x.dtype == torch.float32 and x.shape == (2, 3) and x.abs().max() <= 100
    assert half.element_size() == 2 and half.shape == y.shape and half.isfinite().all()
    return nn.functional.one_hot(y, 5)
