def transcribe(recordings):
    done = []
    for content in recordings:
        audio = speech.RecognitionAudio(content=content)
        operation = client.long_running_recognize(config=CONFIG, audio=audio)  # wasteful
        # 1) wait, 2) keep
        done.append(operation.result(timeout=90))
    return done
