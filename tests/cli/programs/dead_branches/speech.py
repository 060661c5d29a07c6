from google.cloud import speech
def _guesses(content):
    config = speech.RecognitionConfig(language_code="en-US")
    response = speech.SpeechClient().recognize(config=config, audio=speech.RecognitionAudio(content=content))
    return [result.alternatives[0] for result in response.results]
