import asyncio
from google.cloud import speech
async def check():
    config = speech.RecognitionConfig(language_code="en-US")
    async with speech.SpeechAsyncClient() as client:
        calls = [client.long_running_recognize(config=config, audio={"content": c}) for c in (b"a", b"b")]
        operations = await asyncio.gather(*calls)
        stream = await client.streaming_recognize(requests=[{"streaming_config": {"config": config}}])
        async for response in stream:
            1 / response.results[0].is_final
        return (await operations[1].result()).results[0]  # bug
