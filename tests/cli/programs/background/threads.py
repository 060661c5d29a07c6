import json
import queue
import threading
import time

from mlassay import an

_JOBS = queue.Queue()


def _serve():
    while True:
        print(1 / (_JOBS.get() - 3))  # bug


threading.Thread(target=_serve, daemon=True).start()


def _run(work, **options):
    thread = threading.Thread(target=work, **options)
    thread.start()
    thread.join()


@an.args(n=an.ints(0, 5))
def feeds_a_standing_worker(n):
    _JOBS.put(n)


def joined():
    _run(lambda: [][0])  # bug


def daemon():
    _run(lambda: {}["key"], daemon=True)  # bug


def timer():
    threading.Timer(0.01, lambda: 1 / 0).start()  # bug


def started_by_a_thread():
    _run(lambda: _run(lambda: ()[0]))  # bug


def library_function_as_target():
    threading.Thread(target=json.loads, args=("",)).start()  # bug


def with_its_own_hook():
    threading.excepthook = lambda _: None
    _run(lambda: ""[0])  # bug


@an.args(n=an.ints(0, 5))
def outlives_the_call(n):
    def later():
        time.sleep(0.01)
        return 1 / (n - 2)  # bug

    threading.Thread(target=later).start()


def waits_for_a_dead_producer():
    items = queue.Queue()
    threading.Thread(target=lambda: items.put(int("x"))).start()  # bug
    return items.get()


def fails_for_want_of_the_result():
    results = []
    _run(lambda: results.append(float("x")))  # bug
    return results[0]


class _Reader(threading.Thread):
    def run(self):
        return self.missing  # bug


def subclass():
    _Reader().start()
