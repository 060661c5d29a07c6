@an.args(s=an.texts(2, 5))
def f(s):
    assert type(s) is str and 2 <= len(s) <= 5 and s.encode("utf-8")
    if len(s) == 5: raise Seen  # bug
    if not s.isascii(): raise Seen  # bug
@an.args(s=an.texts())
def default(s):
    assert len(s) <= 20
    return s[0]  # bug
