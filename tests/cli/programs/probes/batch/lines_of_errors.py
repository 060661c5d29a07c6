def f(x):
    if x:
        return [
            x and
            1 / (x - 1)
            for _ in range(1)
        ]
f(1)
