import ctypes, os
from mlassay import an

OPENED, NO_WAIT = 0x20, os.O_NONBLOCK
LIBC = ctypes.CDLL(None)
WATCHER = LIBC.inotify_init1(NO_WAIT)
assert LIBC.inotify_add_watch(WATCHER, b"images", OPENED) >= 0

@an.args(step=an.ints(0, 1000))
def log(step):
    assert not os.path.exists("train.log")
    open("train.log", "w").close()
    try:
        os.read(WATCHER, 4096)
    except BlockingIOError:
        return
    assert False, "images/ was listed"
