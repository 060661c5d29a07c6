import pickle


@an.args(n=an.ints(0, 3))
def resume(n):
    if os.path.isfile("state.pkl"):
        pickle.load(open("state.pkl", "rb"))
    return 6 // n  # bug


def restore():  # blocked
    state = None
    if os.path.isfile("state.pkl"):
        state = pickle.load(open("state.pkl", "rb"))
    return state["epoch"]
