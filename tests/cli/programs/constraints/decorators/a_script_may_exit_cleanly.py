import sys
an.module_test()
if __name__ == "__main__":
    sys.exit(0)
