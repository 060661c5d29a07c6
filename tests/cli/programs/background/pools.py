import concurrent.futures
import contextlib
import glob
import multiprocessing

_FORK = multiprocessing.get_context("fork")


def _in_pool(index):
    return [0][index]  # bug


def _in_new_interpreter(index):
    return [1][index]  # bug


def _in_executor(index):
    return [2][index]  # bug


def _first(pattern):
    return glob.glob(pattern)[0]


def pool():
    with _FORK.Pool(1) as workers:
        return workers.map(_in_pool, [0, 1])


def spawned_pool():
    with multiprocessing.get_context("spawn").Pool(1) as workers:
        return workers.apply(_in_new_interpreter, [1])


def executor():
    with concurrent.futures.ProcessPoolExecutor(1) as workers:
        return workers.submit(_in_executor, 1).result()


def catches_it():
    with _FORK.Pool(1) as workers, contextlib.suppress(ValueError):
        workers.apply(int, ["x"])


def lacks_its_data():  # blocked
    with _FORK.Pool(1) as workers:
        return workers.apply(_first, ["data/*.csv"])
