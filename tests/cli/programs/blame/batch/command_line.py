import optparse


def pair():  # blocked
    source, target = sys.argv[1:]
    return source, target


def usage():  # blocked
    optparse.OptionParser().error("name a file")


def bug_beside_an_argument():
    name = sys.argv[1] if len(sys.argv) > 1 else "none"
    return [name][1]  # bug


def bug_behind_an_optional_argument():
    if len(sys.argv) > 1:
        open(sys.argv[1]).close()
    return "total: " + 1  # bug


def by_default(words=sys.argv):  # blocked
    return words[1]


def terminal():
    return sys.stdin.mode, sys.stdin.name, sys.stdin.isatty()


@an.args(n=an.ints(0, 1))
def quits(n):
    if n:
        exit(2)  # bug
