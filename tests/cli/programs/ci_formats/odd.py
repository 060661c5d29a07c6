from mlassay import an

@an.args(n=an.ints(0, 1))
def odd(n):
    raise ValueError("]]></failure> {0} 50%0A \x00\x1b \ud800\n::error::second line")
