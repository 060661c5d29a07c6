class Box:
    @an.args(side=an.ints(0, 3))
    def __init__(self, side):
        self.side = side
    @property
    def inverse(self):
        return 1 / self.side  # bug
    @functools.cached_property
    def cached(self):
        return 1 / (self.side - 1)  # bug
