@an.args(x=an.np_arrays("float32", "n 2", min=-1, max=1))
@an.dims(n=an.ints(1, 2))
@an.ensure(lambda result, n: result.shape == (n, 1))
def fit(x):
    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    model.compile("sgd", "mse")
    model.train_on_batch(x, x[:, :1])
    return model(x)
