import os, signal, time

def _wait():
    if os.fork() == 0:
        os.setsid()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN)
        open("under-way", "w").close()
    time.sleep(300)
    os._exit(0)

def main():
    _wait()
