class Cache:
    @an.args(blocks=an.ints(1, 10**6))
    def __init__(self, blocks):
        self.size = blocks * 16
    @an.args(used=an.ints(0, 10**8))
    def free(self, used):
        if self.size - used == 4099 and used > 100000:
            return self.spare  # bug
