@an.args(n=an.ints())
def f(n):
    return 1 / int(np.random.randint(4))  # bug
