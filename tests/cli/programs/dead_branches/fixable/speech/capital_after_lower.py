def wakes(content):
    for guess in _guesses(content):
        if "Jarvis" in guess.transcript.lower():  # dead
            return True
    return False
