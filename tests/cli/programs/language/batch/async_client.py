async def gathers(texts):
    async with language.LanguageServiceAsyncClient() as own:
        replies = await asyncio.gather(*(own.analyze_entities(document=_document(text)) for text in texts))
    return replies[0].entities[0]  # bug
async def classifies(client, text):
    return await client.classify_text(document=_document(text))  # suspect
