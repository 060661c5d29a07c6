def mood(text):
    score = _feeling(text).score
    if score > 0.2:
        return "pleased"
    elif score > 0.7:  # dead
        return "delighted"
    return "other"
