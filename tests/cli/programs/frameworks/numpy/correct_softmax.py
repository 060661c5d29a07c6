@an.args(x=an.np_arrays("float64", "n k", min=-1e6, max=1e6))
@an.ensure(lambda result: np.allclose(result.sum(axis=1), 1))
@an.ensure(lambda result: (result >= 0).all())
def softmax(x):
    x = x - x.max(axis=1, keepdims=True)
    return np.exp(x) / np.exp(x).sum(axis=1, keepdims=True)
