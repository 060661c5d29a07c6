def check():
    def microphone():
        while True:
            yield speech.StreamingRecognizeRequest(audio_content=bytes(100))
    return list(client.streaming_recognize(speech.StreamingRecognitionConfig(config=_config()), microphone()))
