def mood(text):
    score = _feeling(text).score
    return -1 <= score < 0, score >= 0 and score <= 1.0
