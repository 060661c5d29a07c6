class Net:
    @an.args(depth=an.ints(0, 3))
    def __init__(self, depth):
        self.depth = depth
    @property
    def inverse(self):
        return 1 / self.depth  # bug
    @classmethod
    @an.args(n=an.ints(0, 3))
    def create(cls, *, n: int):
        return cls(3 // n)  # bug
