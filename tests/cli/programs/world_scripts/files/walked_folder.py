import os

for folder, _, names in os.walk("/data/mlassay-albums"):
    for name in names:
        with open(os.path.join(folder, name), "rb") as file:
            print(_labels(file.read())[0])  # bug
