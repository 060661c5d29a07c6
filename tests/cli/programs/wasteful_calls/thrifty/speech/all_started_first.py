def transcribe(recordings):
    audios = [speech.RecognitionAudio(content=content) for content in recordings]
    operations = [client.long_running_recognize(config=CONFIG, audio=audio) for audio in audios]
    return [operation.result() for operation in operations]
