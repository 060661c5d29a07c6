def playlist(entry):
    mood = _sentiment(entry)
    if mood.score < -0.75:
        return "sad"
    return "happy"
