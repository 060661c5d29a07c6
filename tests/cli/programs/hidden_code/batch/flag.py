import argparse

an.module_test()

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--no-bias", dest="bias", action="store_false")
    if not parser.parse_args().bias:
        print(weights)  # suspect
