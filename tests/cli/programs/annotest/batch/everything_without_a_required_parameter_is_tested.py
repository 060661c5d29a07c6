def public(size=0):
    return 1 / size  # bug
def _private():
    return [][0]  # bug
class Net:
    def _build(self):
        return self.layers  # bug
def needs(size):  # skipped
    return size
