class Outer:
    class Inner:
        @an.args(n=an.ints(0, 3))
        def run(self, n):
            return 1 / n  # bug
class Size(int):
    @an.args(value=an.ints(0, 3))
    def __new__(cls, value):
        return super().__new__(cls, value)
    def inverse(self):
        return 1 / self  # bug
