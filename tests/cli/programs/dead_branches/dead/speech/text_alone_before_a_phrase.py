def stops(content):
    for guess in _guesses(content):
        if "stop" or "halt" in guess.transcript:  # dead
            return True
    return False
