def command(content):
    heard = " ".join(guess.transcript for guess in _guesses(content))
    if "light" in heard:
        return "on"
    elif "light off" in heard:  # dead
        return "off"
    return None
