class Net:
    @an.args(depth=an.ints(0, 3))
    def __init__(self, depth):
        self.depth = depth
    @an.args(n=an.ints(0, 3))
    def method(this, n):
        return 1 / (this.depth + n - 6)  # bug
    @classmethod
    @an.args(n=an.ints(0, 3))
    def create(cls, n):
        return cls(3 // n)  # bug
    @staticmethod
    @an.args(n=an.ints(0, 3))
    def helper(n):
        return 1 / n  # bug
    @an.args(n=an.ints(0, 3))
    @classmethod
    def annotated_outside(cls, n):
        return cls(3 // n)  # bug
    @an.args(n=an.ints(0, 3))
    @staticmethod
    def static_annotated_outside(n):
        return 1 / n  # bug
    @an.args(n=an.ints(0, 3))
    def __call__(self, n):
        return 1 / n  # bug
    @an.args(n=an.ints(0, 3))
    def __mangled(self, n):
        return 1 / n  # bug
