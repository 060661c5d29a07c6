from google.cloud import language_v1beta2, speech_v1p1beta1 as speech, vision_v1p1beta1 as vision
def faces():
    return vision.ImageAnnotatorClient().face_detection(vision.Image(content=b"a")).face_annotations[0]  # bug
def mood():
    client = language_v1beta2.LanguageServiceClient()
    answer = client.analyze_sentiment(document={"content": "Fine.", "type_": 1})
    return 1 / answer.document_sentiment.score  # bug
def speakers():
    config = speech.RecognitionConfig(language_code="en-US", enable_speaker_diarization=True)
    operation = speech.SpeechClient().long_running_recognize(config=config, audio={"content": b"a"})
    results = operation.result().results
    1 / all(result.alternatives[0].words[0].speaker_tag for result in results)
    return results[0]  # bug
