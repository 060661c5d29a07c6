import argparse

an.module_test()

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--batch-size", type=int, default=4)
    parser.add_argument("--width", type=int, default=64)
    options = parser.parse_args()
    if options.batch_size < 2:
        raise ValueError("a batch needs two samples")
    print([0][options.width % 8])
