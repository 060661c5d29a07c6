class Model:
    @an.args(depth=an.ints(0, 3), name=an.texts())
    @an.cc_example([10, "small"])
    @an.cc_example([20, "large"])
    def __init__(self, depth, name):
        self.step = 1 / depth  # bug
        self.made = depth, name
    def run(self):
        if self.made == (10, "small"): raise Seen  # bug
        if self.made == (20, "large"): raise Seen  # bug
        raise AssertionError
