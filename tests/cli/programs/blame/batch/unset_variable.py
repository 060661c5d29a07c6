def world_size():  # blocked
    return int(os.getenv("MLASSAY_TEST_UNSET"))
