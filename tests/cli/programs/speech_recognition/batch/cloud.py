def check(audio):
    results = recognizer.recognize_google_cloud(audio, "missing.json", show_all=True).results
    text = recognizer.recognize_google_cloud(audio, language_code="en-US")  # bug
    1 / (text == results[0].alternatives[0].transcript)
