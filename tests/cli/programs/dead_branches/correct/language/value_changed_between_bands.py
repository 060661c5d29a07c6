def mood(text):
    score = _feeling(text).score
    if score > 0.5:
        return "good"
    score = -score
    if score > 0.7:
        return "awful"
    return "other"
