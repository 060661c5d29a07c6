@an.args(n=an.ints())
def neither(n):
    assert 0 <= n <= 1000
    if n * 2 == 2000: raise Seen  # bug
@an.args(n=an.ints(5000))
def only_min(n):
    assert 5000 <= n <= 6000
    if n * 2 == 12000: raise Seen  # bug
@an.args(n=an.ints(max=-5))
def negative_max(n):
    assert -1005 <= n <= -5
    if n * 2 == -2010: raise Seen  # bug
@an.args(n=an.ints(max=5))
def positive_max(n):
    assert 0 <= n <= 5
