def _hear():
    with sr.Microphone() as source:
        recognizer.adjust_for_ambient_noise(source, duration=1)
        audio = recognizer.listen(source, timeout=5)
    try:
        return recognizer.recognize_google(audio)
    except sr.UnknownValueError:
        return None
def check():
    if _hear() == "computer" and _hear() == "lights on":
        [].pop()  # bug
