def third(content):
    guesses = _guesses(content)
    words = " ".join(guess.transcript for guess in guesses).split()
    if len(words) > 2:
        return "long"
    words.extend(["please", "now"])
    if len(words) > 3:
        return "padded"
    return "short"
