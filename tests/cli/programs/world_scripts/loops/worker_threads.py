import queue
import threading

def main():
    jobs = queue.Queue()

    def work():
        while True:
            print(_labels(open(jobs.get(), "rb").read())[0])  # bug
            jobs.task_done()

    threading.Thread(target=work, daemon=True).start()
    jobs.put("a.jpg")
    jobs.join()
