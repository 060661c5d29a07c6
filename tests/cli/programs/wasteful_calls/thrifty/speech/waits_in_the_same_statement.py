def transcribe(recordings):
    audios = [speech.RecognitionAudio(content=content) for content in recordings]
    return [one.result() for one in [client.long_running_recognize(config=CONFIG, audio=audio) for audio in audios]]
