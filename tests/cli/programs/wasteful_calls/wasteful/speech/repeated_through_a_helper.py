def _hear(content):
    response = client.recognize(config=CONFIG, audio=speech.RecognitionAudio(content=content))  # wasteful
    return " ".join(result.alternatives[0].transcript for result in response.results)
def summary(content):
    return len(_hear(content)), _hear(content).upper()
