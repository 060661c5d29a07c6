import threading
import time

class Watcher(threading.Thread):
    def __init__(self):
        super().__init__()
        self.stopping = threading.Event()

    def run(self):
        while True:
            print(_labels(open("frame.jpg", "rb").read())[0])  # bug
            self.stopping.wait(5)

if __name__ == "__main__":
    watcher = Watcher()
    watcher.start()
    time.sleep(60)
    watcher.stopping.set()
    watcher.join()
