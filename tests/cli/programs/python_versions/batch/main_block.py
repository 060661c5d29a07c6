an.module_test()
if __name__ == "__main__":
    [][0]  # bug
