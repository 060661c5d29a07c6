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
