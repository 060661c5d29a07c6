class Stack:
    @an.args(items=an.lists(an.ints()))
    def __init__(self, items):
        self.items = items
    @an.require(lambda self: self.items)
    def pop(self):
        return self.items.pop()
    @an.args(i=an.ints(0, 5))
    @an.require("i < len(self.items)")
    def at(self, i):
        return self.items[i]
