@an.args(n=an.ints(-2**63 + 1, 2**63 - 1), m=an.ints(np.int64(2), np.int32(4)), one=an.ints(7, 7))
def f(n, m, one):
    assert abs(n) < 2**63 and type(m) is int and 2 <= m <= 4 and one == 7
    if n + 1 == 2**63: raise Seen  # bug
@an.args(n=an.ints(2**53 + 1, 2**53 + 1))
def beyond_doubles(n):
    assert n == 2**53 + 1
