import queue
import threading
import time

def main():
    jobs, names = queue.Queue(), []

    def work():
        while True:
            names.append(_labels(open(jobs.get(), "rb").read()))
            jobs.task_done()

    threading.Thread(target=work, daemon=True).start()
    time.sleep(1)
    jobs.put("a.jpg")
    jobs.join()
    return names[0]
