import discord
from openai import OpenAI

INTENTS = discord.Intents.default()


def _ask(text):
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])
    return reply.choices[0].message.content or "?"


async def whole(message):
    await message.reply(_ask(message.content))  # bug


async def in_pieces(message):
    answer = _ask(message.content)
    for start in range(0, len(answer), 2000):
        await message.reply(answer[start : start + 2000])


async def _whole(message):
    await message.reply(_ask(message.content))


async def with_a_handler(message):
    try:
        await _whole(message)
    except discord.HTTPException:
        await message.reply("That was too long.")


async def elsewhere(websocket, text: str):
    await websocket.send(_ask(text))
