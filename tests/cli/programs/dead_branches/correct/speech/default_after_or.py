def replies(content):
    return [guess.transcript.startswith("bye") and "goodbye" or "hello" for guess in _guesses(content)]
