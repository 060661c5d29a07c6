class Window:
    @an.args(size=an.ints(-3, 3))
    @an.raises(ValueError)
    def __init__(self, size):
        if size < 0: raise ValueError(size)
        self.size = size
    def step(self):
        return 1 / self.size  # bug
