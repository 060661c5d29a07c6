@an.args(n=an.ints(-5, 5))
@an.ensure(lambda result: isinstance(result, int))
@an.ensure(lambda result, n: result >= n)  # postcondition
def double(n):
    return 2 * n
@an.args(n=an.ints(-5, 5))
@an.ensure("math.sqrt(result) < 5")  # postcondition
def square(n):
    return n * n
class Counter:
    count = 0
    @an.ensure(lambda self, result: self.count == result == 1)
    def add(self):
        self.count += 1
        return self.count
