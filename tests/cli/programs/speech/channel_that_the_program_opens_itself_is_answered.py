import grpc
from google.cloud import speech
from google.cloud.speech_v1.services.speech.transports import SpeechGrpcTransport

def first_words(content):
    client = speech.SpeechClient(transport=SpeechGrpcTransport(channel=grpc.insecure_channel("localhost:1")))
    config = speech.RecognitionConfig(language_code="en-US")
    return client.recognize(config=config, audio=speech.RecognitionAudio(content=content)).results[0]  # bug
