class Split:
    @an.args(whole=an.ints(1, 10**7), part=an.ints(1, 10**7))
    @an.require(lambda whole, part: whole == 7 * part + 100003)
    def __init__(self, whole, part):
        self.part = part
    @an.args(extra=an.ints(0, 5))
    def size(self, extra):
        return self.part // extra  # bug
