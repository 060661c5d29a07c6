from mlassay import an


@an.args(n=an.ints(0, 50), word=an.froms(["thé"]))
def share(n, word):
    if word == "thé":
        return "é", 1 / (n - 37)  # bug
    return None


class Shelf:
    @an.args(at=an.ints(0, 3))
    def item(self, at):
        return "àéî"[at]  # bug
