def hear(content):
    audio = speech.RecognitionAudio(content=content)
    configs = [speech.RecognitionConfig(language_code=code) for code in ("en-US", "de-DE")]
    return [client.recognize(config=config, audio=audio) for config in configs]
