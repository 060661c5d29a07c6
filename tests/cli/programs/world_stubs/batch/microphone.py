import wave

import pyaudio
from google.cloud import speech

def listen():
    audio = pyaudio.PyAudio()
    stream = audio.open(format=pyaudio.paInt16, channels=1, rate=16000, input=True)
    frames = [stream.read(1024) for _ in range(80)]
    with wave.open("said.wav", "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(audio.get_sample_size(pyaudio.paInt16))
        file.setframerate(16000)
        file.writeframes(b"".join(frames))
    sound = speech.RecognitionAudio(content=open("said.wav", "rb").read())
    answer = speech.SpeechClient().recognize(config={"language_code": "en-US"}, audio=sound)
    return answer.results[0].alternatives[0].transcript  # bug
    # fixed: return [result.alternatives[:1] for result in answer.results]
