class Base:
    def size(self):
        raise NotImplementedError
    def double(self):
        return 2 * self.size()
