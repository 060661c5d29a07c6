@an.args(h=an.floats(width=16), s=an.floats(0.1, 0.7, width=32))
def f(h, s):
    assert struct.unpack("e", struct.pack("e", h)) == (h,)
    assert struct.unpack("f", struct.pack("f", s)) == (s,) and 0.1 <= s <= 0.7
