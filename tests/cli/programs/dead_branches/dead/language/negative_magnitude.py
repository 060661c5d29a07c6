def mood(text):
    if _feeling(text).magnitude < -0.5:  # dead
        return "bad"
    return "fine"
