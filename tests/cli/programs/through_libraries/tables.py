import pandas

from mlassay import an


@an.args(price=an.ints(0, 1_000_000))
def through_pandas(price):
    table = pandas.DataFrame({"price": [price, 30, 12]})
    if table["price"].sum() == 700_001:
        raise RuntimeError("the lucky total")  # bug
