class Base:
    @an.args(size=an.ints(0, 3))
    def __init__(self, size):
        self.size = size
class Child(Base):
    def inverse(self):
        return 1 / self.size  # bug
class Fixed(Base):
    def __init__(self):
        super().__init__(5)
    def inverse(self):
        return 1 / self.size
