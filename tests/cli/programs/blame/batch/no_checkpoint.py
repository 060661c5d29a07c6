def newest():  # blocked
    return sorted(glob.glob("*.ckpt"))[-1]


def oldest():  # blocked
    return sorted(glob.glob(pathname="*.ckpt"))[0]


def any_weights():  # blocked
    path = None
    if os.path.isdir("weights"):
        for entry in os.scandir("weights"):
            path = entry.path
    return path.endswith(".pt")
