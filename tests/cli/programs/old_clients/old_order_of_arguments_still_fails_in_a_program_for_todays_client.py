from google.cloud import speech
def check():
    config = speech.RecognitionConfig(language_code="en-US")
    return speech.SpeechClient().recognize(config, speech.RecognitionAudio(content=b"a"))
