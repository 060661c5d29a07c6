listener = pipeline("automatic-speech-recognition", model="openai/whisper-tiny")

def first_word(path):
    return listener(path)["text"].split()[0]  # bug
