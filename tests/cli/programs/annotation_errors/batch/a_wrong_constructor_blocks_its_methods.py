class Net:
    @an.args(depth=an.ints(3, 2))  # error
    def __init__(self, depth):  # blocked
        self.depth = depth
    def size(self):  # blocked
        return self.depth
