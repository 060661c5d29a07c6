import time

import schedule

def _job():
    print(_labels(open("frame.jpg", "rb").read())[0])  # bug

schedule.every(10).minutes.do(_job)
while True:
    schedule.run_pending()
    time.sleep(1)
