def newest():  # blocked
    return sorted(glob.glob("*.ckpt"))[-1]
