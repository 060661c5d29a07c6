import aiohttp


async def reply_to(note: str):
    async with aiohttp.ClientSession() as session:
        async with session.get("https://weather.test/today") as forecast:
            await forecast.json()
        body = {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": note}]}
        async with session.post("https://api.openai.com/v1/chat/completions", json=body) as answer:
            reply = await answer.json()
    return reply["choices"][0]["message"]["content"].strip()  # bug
