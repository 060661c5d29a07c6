import time

def first():
    return 1 / 0

def second():
    time.sleep(1000)
