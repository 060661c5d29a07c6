import io
from google.cloud import speech
def check():
    client = speech.Client()
    for result in client.sample(stream=io.BytesIO(b"a"), encoding="FLAC").streaming_recognize("en-US"):
        1 / result.is_final
    sample = client.sample(content=b"b", encoding=speech.Encoding.LINEAR16, sample_rate_hertz=16000)
    results = sample.recognize(language_code="en-US")  # bug
    if results[0].transcript == "open the door":
        [].pop()  # bug
