def transcribe(recordings):
    done = []
    for content in recordings:
        audio = speech.RecognitionAudio(content=content)
        operation = client.long_running_recognize(config=CONFIG, audio=audio)  # wasteful
        done.append(operation.result(timeout=90))
    return done
