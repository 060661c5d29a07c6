class Net:
    @an.args(heads=an.ints(0, 4))
    def __init__(self, heads):
        self.width = 64 // heads  # bug
    def size(self):
        return self.width
    def double(self):
        return 2 * self.width
