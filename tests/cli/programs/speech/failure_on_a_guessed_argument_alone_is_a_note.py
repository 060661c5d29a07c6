from google.cloud import speech

def words_per_part(content, parts: int):
    config = speech.RecognitionConfig(language_code="en-US")
    response = speech.SpeechClient().recognize(config=config, audio=speech.RecognitionAudio(content=content))
    return len(response.results) / parts
