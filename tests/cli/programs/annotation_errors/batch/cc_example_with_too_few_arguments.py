class Net:
    @an.args(depth=an.ints(1, 2), width=an.ints(1, 2))
    @an.cc_example([1])  # error
    def __init__(self, depth, width):  # blocked
        self.depth = depth
    def size(self):  # blocked
        return self.depth
