def stops(content):
    for guess in _guesses(content):
        if "stop" in guess.transcript or "halt":  # dead
            return True
    return False
