from google.cloud import speech

def lamp(path):
    with open(path, "rb") as file:
        audio = speech.RecognitionAudio(content=file.read())
    config = speech.RecognitionConfig(language_code="en-US")
    for result in speech.SpeechClient().recognize(config=config, audio=audio).results:
        for alternative in result.alternatives:
            if "light" in alternative.transcript:
                return "on"
    return "off"
