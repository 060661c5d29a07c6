@an.exclude
def bare():  # skipped
    raise Seen
@an.exclude()
@an.args(n=an.ints())
def called(n):  # skipped
    raise Seen
@an.exclude
class Whole:  # skipped
    def method(self):  # skipped
        raise Seen
