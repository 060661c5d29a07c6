import asyncio

import openai

client = openai.OpenAI()


async def ask(messages):
    reply = await asyncio.to_thread(client.chat.completions.create, model="gpt-4o-mini", messages=messages)  # call
    print(client.base_url)
    return reply
