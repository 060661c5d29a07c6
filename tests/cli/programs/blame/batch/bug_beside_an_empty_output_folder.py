def prune():
    for old in glob.glob("checkpoints/*.pt"):
        os.remove(old)
    return {"acc": 1}["accuracy"]  # bug


def prepare():
    if not os.path.exists("logs/run.1"):
        os.makedirs("logs/run.1")
    return [1][1]  # bug
