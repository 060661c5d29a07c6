class Net:
    def __init__(self, unknown):  # skipped
        self.unknown = unknown
    def method(self):  # skipped
        return self.unknown
    @staticmethod
    def version():
        return [][0]  # bug
    @classmethod
    def name(cls):
        return cls.__name__
