an.module_test()
RATE = {}["rate"]  # bug
