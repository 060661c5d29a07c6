@an.args(n=an.ints(-3, 2 * 20))
def f(n):
    assert type(n) is int and -3 <= n <= 40
    if n + 3 == 0: raise Seen  # bug
    if n * 2 == 80: raise Seen  # bug
    if n % 7 == 5: raise Seen  # bug
