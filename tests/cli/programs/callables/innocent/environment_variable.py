import os
def key():
    return os.environ["EXAMPLE_ABSENT_KEY"]
