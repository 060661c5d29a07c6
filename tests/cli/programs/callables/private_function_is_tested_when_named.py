def _alone():
    return 1 / 0  # bug

def other():
    return [][0]
