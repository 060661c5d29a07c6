def check(path):
    with sr.AudioFile(path) as source:
        audio = recognizer.record(source)
    1 / (audio.sample_rate == 16000 and audio.get_wav_data().startswith(b"RIFF") and len(audio.frame_data) > 0)
    text = recognizer.recognize_google(audio, language="en-US")  # bug
    if text.startswith("call ") and text.endswith(" now"):
        [].pop()  # bug
