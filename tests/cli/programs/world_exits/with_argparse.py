import argparse

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("picture")
    parser.add_argument("--limit", type=int, default=3)
    options = parser.parse_args()
    if options.limit > 10:
        parser.error("the limit is at most 10")
    print(_labels(open(options.picture, "rb").read())[0])  # bug
