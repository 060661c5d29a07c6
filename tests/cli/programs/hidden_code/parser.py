import argparse

an.module_test()

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
