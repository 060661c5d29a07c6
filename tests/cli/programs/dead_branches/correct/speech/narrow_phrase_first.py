def command(content):
    heard = " ".join(guess.transcript for guess in _guesses(content)).lower()
    if "light off" in heard:
        return "off"
    elif "light" in heard:
        return "on"
    elif heard.strip() == "42":
        return "answer"
    return None
