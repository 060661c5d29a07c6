def f():
    return np.float32(1e-30) * np.float32(1e-30), np.int8(127) + np.int8(1)
