@an.generator
@an.args(n=an.ints(0, 3))
def make_items(n):
    return list(range(n))
class Box:
    @an.args(items=an.objs(make_items))
    def __init__(self, items):
        self.items = items
    @property
    def top(self):
        return self.items[-1]  # bug
        # fixed: return self.items[-1:]
