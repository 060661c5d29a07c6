import sys

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("usage: tag.py PICTURE")
    print(_labels(open(sys.argv[1], "rb").read())[0])  # bug
