import time

while True:
    try:
        print(len(_labels(open("frame.jpg", "rb").read())))
        time.sleep(3600)
    except:
        continue
