import os
import shutil

with open("/home/pi/mlassay-photos/door.jpg", "rb") as file:
    name = _labels(file.read())[0]  # bug
os.makedirs("/srv/mlassay-sorted/today", exist_ok=True)
shutil.copy("/home/pi/mlassay-photos/door.jpg", "/srv/mlassay-sorted/today")
shutil.move("/home/pi/mlassay-photos/door.jpg", "/srv/mlassay-done/door.jpg")
with open("/var/log/mlassay-door/names.txt", "a") as log:
    log.write(name)
shutil.rmtree("/srv/mlassay-sorted")
