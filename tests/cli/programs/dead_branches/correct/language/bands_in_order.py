def mood(text):
    feeling = _feeling(text)
    if feeling.magnitude > 3:
        return "loud"
    if feeling.score <= -1:
        return "worst"
    elif feeling.score < -0.25:
        return "bad"
    elif -0.25 <= feeling.score <= 0.25:
        return "flat"
    return "good"
