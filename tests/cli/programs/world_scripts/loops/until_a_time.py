import datetime
import time

def watch():
    end = datetime.datetime.now() + datetime.timedelta(hours=1)
    while datetime.datetime.now() < end:
        time.sleep(1200)
    print(_labels(open("frame.jpg", "rb").read())[0])  # bug
