def tag():
    return _labels(open(sys.argv[1], "rb").read())[0]  # bug


if __name__ == "__main__":
    import sys

    tag()
