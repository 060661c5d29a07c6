def needs_review(content):
    for guess in _guesses(content):
        if guess.confidence < 60:  # dead
            return True
    return False
