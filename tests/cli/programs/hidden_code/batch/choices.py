import argparse

an.module_test()

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--depth", type=int, choices=range(1, 7), default=2)
    parser.add_argument("--loss", choices=["l1", "l2"], default="l1")
    options = parser.parse_args()
    print([8, 16, 32, 64][options.depth - 1])  # bug
