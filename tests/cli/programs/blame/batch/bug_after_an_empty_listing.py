@an.args(n=an.ints(0, 5))
def share(n):
    glob.glob("checkpoints/*.pt")
    return 10 // n  # bug
