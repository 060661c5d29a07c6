import concurrent.futures
import contextlib
import queue
import sys
import threading
import time

from mlassay import an

# What the import starts is no function's fault.
threading.Thread(target=lambda: [][0]).start()

_LIBRARY = {"threading": threading}
exec(
    compile("def poll():\n t = threading.Thread(target=lambda: 1 / 0); t.start(); t.join()", "<lib>", "exec"), _LIBRARY
)


def _run(work):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()


def exits():
    _run(lambda: sys.exit(3))


def a_librarys_thread_dies():
    _LIBRARY["poll"]()


def catches_a_futures_exception():
    with concurrent.futures.ThreadPoolExecutor() as pool, contextlib.suppress(ZeroDivisionError):
        pool.submit(lambda: 1 / 0).result()


def cancels_its_timer():
    timer = threading.Timer(1000, lambda: 1 / 0)
    timer.start()
    timer.cancel()


@an.raises(ValueError)
def declares_it():
    _run(lambda: int("x"))


def never_ends():
    threading.Thread(target=time.sleep, args=(1000,), daemon=True).start()


@an.timeout(0.15)
def returns_within_its_timeout():
    never_ends()


def waits_for_work():
    threading.Thread(target=queue.Queue().get, daemon=True).start()
