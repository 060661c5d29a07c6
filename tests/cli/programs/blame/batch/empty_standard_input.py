def settings():  # blocked
    return json.load(sys.stdin)


def count():  # blocked
    with open(0, closefd=False) as stream:
        return int(stream.readline())
