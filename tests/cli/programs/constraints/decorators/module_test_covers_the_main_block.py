import argparse
an.module_test()
if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--epochs", default="3")
    range(parser.parse_args().epochs)  # bug
