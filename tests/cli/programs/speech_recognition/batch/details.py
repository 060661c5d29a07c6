def check(audio):
    try:
        text, confidence = recognizer.recognize_google(audio, with_confidence=True)
    except sr.UnknownValueError:
        return
    guesses = recognizer.recognize_google(audio, show_all=True)["alternative"]
    1 / ({"confidence": 0.5, **guesses[0]} == {"transcript": text, "confidence": confidence})
    return [guess["confidence"] for guess in guesses]  # bug
