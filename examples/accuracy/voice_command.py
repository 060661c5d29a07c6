"""Speech: switches a lamp by voice."""

from google.cloud import speech

CONFIG = speech.RecognitionConfig(
    encoding=speech.RecognitionConfig.AudioEncoding.LINEAR16, sample_rate_hertz=16000, language_code="en-US"
)


def command_in(recording: bytes) -> str | None:
    response = speech.SpeechClient().recognize(config=CONFIG, audio=speech.RecognitionAudio(content=recording))
    said = " ".join(choice.transcript for result in response.results for choice in result.alternatives[:1]).lower()
    if "turn on the light" in said:
        return "on"
    if "turn off the light" in said:
        return "off"
    return None
