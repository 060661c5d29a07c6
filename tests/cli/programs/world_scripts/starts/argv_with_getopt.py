import getopt
import sys

if __name__ == "__main__":
    options, paths = getopt.getopt(sys.argv[1:], "v")
    for path in paths:
        print(_labels(open(path, "rb").read())[0])  # bug
