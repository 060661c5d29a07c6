"""Programs that call Google Speech get valid sounds, and transcripts that keep to their request."""

import pytest
from batches import batch_fixture

HEADER = """
    import wave
    from google.cloud import speech
    from mlassay import an
    client = speech.SpeechClient()

    def _config(**settings):
        return speech.RecognitionConfig(language_code="en-US", **settings)
"""

PROGRAMS = {
    "recognize": """
        def check(path):
            with wave.open(path) as sound:
                1 / (sound.getframerate() == 16000 and len(sound.readframes(10**6)) == 2 * sound.getnframes() > 0)
            with open(path, "rb") as file:
                results = client.recognize(config=_config(), audio={"content": file.read()}).results
            1 / all(len(r.alternatives) == 1 and not r.alternatives[0].words for r in results)
            return results[0]  # bug
    """,
    "words_and_alternatives": """
        def check(audio):
            config = _config(max_alternatives=2, enable_word_time_offsets=True)
            for result in client.recognize(config=config, audio=audio).results:
                best = result.alternatives[0]
                1 / (len(result.alternatives) <= 2 and best.confidence >= result.alternatives[-1].confidence)
                1 / ([word.word for word in best.words] == best.transcript.split())
                1 / all(word.start_time < word.end_time <= result.result_end_time for word in best.words)
                result.alternatives[1]  # bug
    """,
    "long_running": """
        def check(uri, config):
            operation = client.long_running_recognize(config=config, audio=speech.RecognitionAudio(uri=uri))
            1 / (operation.done() and operation.metadata.progress_percent == 100)
            return operation.result(timeout=90).results[0]  # bug
    """,
    "streaming": """
        def check(content):
            stream = [content]
            requests = (speech.StreamingRecognizeRequest(audio_content=chunk) for chunk in stream)
            config = speech.StreamingRecognitionConfig(config=_config(), single_utterance=True)
            for response in client.streaming_recognize(config, requests):
                response.results[0]  # bug
    """,
    "interim_results": """
        def check(config, requests):
            for response in client.streaming_recognize(config=config, requests=requests):
                1 / (response.results[0].is_final or config.interim_results)
    """,
    "endless_stream": """
        def check():
            def microphone():
                while True:
                    yield speech.StreamingRecognizeRequest(audio_content=bytes(100))
            return list(client.streaming_recognize(speech.StreamingRecognitionConfig(config=_config()), microphone()))
    """,
    "async_client": """
        async def at_once(client: speech.SpeechAsyncClient, audio):
            return (await client.recognize(config=_config(), audio=audio)).results[0]  # bug
        async def long_running(audio):
            operation = await speech.SpeechAsyncClient().long_running_recognize(config=_config(), audio=audio)
            return (await operation.result()).results[0]  # bug
        async def streaming(data: bytes):
            async def requests():
                yield speech.StreamingRecognizeRequest(streaming_config={"config": _config()})
                yield speech.StreamingRecognizeRequest(audio_content=data)
            async for response in await speech.SpeechAsyncClient().streaming_recognize(requests=requests()):
                int(response.results[0].alternatives[0].transcript)  # bug
    """,
    "annotated": """
        @an.args(path=an.audio(), data=an.audio("bytes"), samples=an.audio("array"))
        def check(path, data, samples):
            1 / (wave.open(path).getnchannels() == 1 and data.startswith(b"RIFF") and 0 < abs(samples).max() <= 1)
    """,
}


batch = batch_fixture(PROGRAMS, "--cases", 60, header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_the_marked_bugs_are_found(batch, name):
    batch.check(name)


def test_a_channel_that_the_program_opens_itself_is_answered(project):
    project.write(
        "m.py",
        """
        import grpc
        from google.cloud import speech
        from google.cloud.speech_v1.services.speech.transports import SpeechGrpcTransport

        def first_words(content):
            client = speech.SpeechClient(transport=SpeechGrpcTransport(channel=grpc.insecure_channel("localhost:1")))
            config = speech.RecognitionConfig(language_code="en-US")
            return client.recognize(config=config, audio=speech.RecognitionAudio(content=content)).results[0]  # bug
        """,
    )
    assert project.test().places == project.marked("m.py")


def test_a_failure_on_a_guessed_argument_alone_is_a_note(project):
    project.write(
        "m.py",
        """
        from google.cloud import speech

        def words_per_part(content, parts: int):
            config = speech.RecognitionConfig(language_code="en-US")
            response = speech.SpeechClient().recognize(config=config, audio=speech.RecognitionAudio(content=content))
            return len(response.results) / parts
        """,
    )
    run = project.test()
    assert (run.status, [finding["severity"] for finding in run.findings]) == (0, ["note"])
