def _grade(confidence):
    if confidence < 0.8:
        return "unsure"
    if 0.2 < confidence < 0.5:  # dead
        return "poor"
    return "good"
def grades(content):
    return [_grade(guess.confidence) for guess in _guesses(content)]
