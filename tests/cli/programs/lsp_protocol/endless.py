import time
def first():
    pass
def second():
    time.sleep(1000)
