@an.args(scores=an.np_arrays("float64", "n", min=0, max=1))
def best(scores):
    return np.max(scores[scores > 0.5])  # bug
