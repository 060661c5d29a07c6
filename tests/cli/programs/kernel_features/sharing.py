import multiprocessing

def _add(total, queue):
    with total.get_lock():
        total.value += 1
    queue.put("done")

def _share(context):
    total, queue = context.Value("i", 1), context.Queue()
    child = context.Process(target=_add, args=(total, queue))
    child.start()
    assert queue.get() == "done"
    child.join()
    assert total.value == 2

def forked():
    _share(multiprocessing.get_context("fork"))
