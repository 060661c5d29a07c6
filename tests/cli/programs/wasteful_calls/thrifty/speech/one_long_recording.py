def transcribe(content):
    return client.long_running_recognize(config=CONFIG, audio=speech.RecognitionAudio(content=content)).result()
