an.annotest_module_test()
RATE = 1 / 0  # bug
