import shutil

def replay(steps):
    shutil.rmtree("checkpoints")
    if not steps:
        raise ValueError(steps)
    return steps
