import sys

if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: tag.py PICTURE COUNT")
    script, path, count = sys.argv
    with open(path, "rb") as file:
        print(_labels(file.read())[0] * int(count))  # bug
