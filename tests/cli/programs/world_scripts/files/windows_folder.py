import os

FOLDER = "C:\\Users\\ada\\Pictures"
for name in os.listdir(FOLDER):
    with open(FOLDER + "\\" + name, "rb") as file:
        print(_labels(file.read())[0])  # bug
