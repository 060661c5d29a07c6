import multiprocessing
import sys

_FORK = multiprocessing.get_context("fork")


def _in_a_new_interpreter():
    return {}["key"]  # bug


def _run(process):
    process.start()
    process.join()
    return process


def forked():
    _run(_FORK.Process(target=lambda: [][0]))  # bug


def spawned():
    _run(multiprocessing.get_context("spawn").Process(target=_in_a_new_interpreter))


def waits_for_a_dead_producer():
    items = _FORK.Queue()
    _FORK.Process(target=lambda: items.put(int("x"))).start()  # bug
    return items.get()


def checks_the_exit_code():
    return _run(_FORK.Process(target=lambda: 1 / 0)).exitcode == 0


def exits():
    _run(_FORK.Process(target=sys.exit))


def gets_its_item():
    items = _FORK.Queue()
    _FORK.Process(target=items.put, args=(1,)).start()
    return 1 / items.get()
