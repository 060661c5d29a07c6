import time
def wrong():
    return len("😀😀é中") + missing_name
def slow():
    time.sleep(1000)
