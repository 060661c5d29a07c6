import wave
from google.cloud import speech
from mlassay import an
client = speech.SpeechClient()

def _config(**settings):
    return speech.RecognitionConfig(language_code="en-US", **settings)
