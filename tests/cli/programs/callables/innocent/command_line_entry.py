import argparse
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data")
    return parser.parse_args()
