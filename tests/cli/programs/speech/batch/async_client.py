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
