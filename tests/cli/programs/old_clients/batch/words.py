from google.cloud import speech
from google.cloud.speech import types
from google.cloud.speech_v1.gapic import enums
def check():
    client = speech.SpeechClient()
    config = types.RecognitionConfig(
        encoding=types.RecognitionConfig.LINEAR16, language_code="en-US", enable_word_time_offsets=True,
        speech_contexts=[types.SpeechContext(phrases=None)])
    1 / (config.encoding == enums.RecognitionConfig.AudioEncoding.LINEAR16)
    for result in client.recognize(config, types.RecognitionAudio(content=b"one")).results[:1]:
        end = result.alternatives[0].words[0].end_time
        1 / (end.seconds + end.nanos / 1e9 == 0.3)
    requests = [types.StreamingRecognizeRequest(audio_content=b"two")]
    for response in client.streaming_recognize(types.StreamingRecognitionConfig(config=config), requests):
        1 / response.results[0].is_final
    return client.long_running_recognize(config, {"uri": "gs://a/b"}).result(timeout=9).results[0]  # bug
