def check(content):
    stream = [content]
    requests = (speech.StreamingRecognizeRequest(audio_content=chunk) for chunk in stream)
    config = speech.StreamingRecognitionConfig(config=_config(), single_utterance=True)
    for response in client.streaming_recognize(config, requests):
        response.results[0]  # bug
