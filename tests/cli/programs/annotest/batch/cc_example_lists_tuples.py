class Net:
    @an.arg("depth", an.integers(1, 2))
    @an.arg("name", an.sampled(["any"]))
    @an.cc_example([(10, "a"), (20, "b")])
    def __init__(self, depth, name):
        self.depth = depth
    def run(self):
        return 1 / (self.depth - 10)  # bug
    def size(self):
        return {10: "small", 20: "large"}[self.depth]
    def other(self):
        return 1 / (self.depth - 20)  # bug
