import decimal

from mlassay import an


@an.args(cents=an.ints(0, 10_000_000))
def lost_in_decimal(cents):
    if int(decimal.Decimal(cents).fma(3, 11)) == 9_000_032:
        raise RuntimeError("the sum that the ledger can't hold")  # bug
