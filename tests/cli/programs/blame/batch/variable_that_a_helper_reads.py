HOME = os.getenv("MLASSAY_TEST_HOME")


def _login():
    return os.getenv("MLASSAY_TEST_USER") and os.getenv("MLASSAY_TEST_PASSWORD")


def login():  # blocked
    secret = _login()
    return secret.encode()


@an.args(n=an.ints(0, 3))
def shard(n):  # blocked
    return HOME + str(n)
