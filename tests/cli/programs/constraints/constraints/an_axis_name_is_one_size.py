@an.args(a=an.np_arrays("float32", "n 3 k"), b=an.np_arrays("float32", "k m"), m=an.ints(10, 12))
@an.dims(n=an.ints(20, 21))
def f(a, b, m):
    assert (a @ b).shape == (len(a), 3, m) and len(a) in (20, 21) and 1 <= len(b) <= 8
    if len(b) == 8: raise Seen  # bug
class Layer:
    @an.args(width=an.ints(9, 30))
    def __init__(self, width):
        self.weights = np.ones((width, 2))
    @an.args(x=an.np_arrays("float64", "batch width"))
    @an.require(lambda batch: batch % 2 == 0)
    @an.ensure(lambda result, batch: result.shape == (batch, 2))
    def forward(self, x):
        assert len(x) % 2 == 0
        return x @ self.weights
