class Base(abc.ABC):
    @abc.abstractmethod
    def size(self): ...
    def double(self):
        return 2 * self.size()
