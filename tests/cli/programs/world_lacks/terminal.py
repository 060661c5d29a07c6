import sys
import tty


def on_key():
    tty.setraw(sys.stdin.fileno())
    return _labels(b"")[0]  # bug
