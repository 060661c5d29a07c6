import argparse
FLAGS = argparse.ArgumentParser().parse_args()
def f():
    return FLAGS
