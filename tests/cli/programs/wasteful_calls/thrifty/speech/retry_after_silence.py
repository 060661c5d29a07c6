def hear(content):
    for _ in range(2):
        results = client.recognize(config=CONFIG, audio=speech.RecognitionAudio(content=content)).results
        if results:
            return results
    return None
