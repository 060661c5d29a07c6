class Box:
    area = 0
    @property
    def inverse(self):
        return 1 / self.area  # bug
    @inverse.setter
    @an.args(value=an.ints(0, 3))
    def inverse(self, value):
        self.side = 1 / value  # bug
