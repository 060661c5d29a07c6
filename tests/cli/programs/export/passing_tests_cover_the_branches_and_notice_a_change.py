from mlassay import an
@an.args(n=an.ints(0, 10**6))
@an.raises(ValueError)
def band(n):
    if n * 3 == 370371:
        return "rare"
    if n == 7:
        raise ValueError(n)
    return n / 3 if n > 10 else None
