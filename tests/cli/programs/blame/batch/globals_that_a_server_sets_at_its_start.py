worker = None


class _Worker:
    def __init__(self, name):
        global worker
        worker = self
        self.name = name


class _Monitor:
    def _update(self, calls):
        self.calls = calls


monitor = _Monitor()


def name_of_worker():  # blocked
    return worker.name


def count_of_calls():  # blocked
    return len(monitor.calls)


def misspelt():
    return len(monitor.cals)  # bug


def never_updated():
    return len(_Monitor().calls)  # bug
