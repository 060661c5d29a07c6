@an.args(train=an.ints(1, 10**7), held=an.ints(1, 10**7))
@an.require("train == 9 * held + 13")
def run(train, held):
    if held % 1000 == 777:
        return [][0]  # bug
