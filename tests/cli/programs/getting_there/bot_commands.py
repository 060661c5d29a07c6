import discord
from discord.ext import commands
from openai import AsyncOpenAI
from telebot.async_telebot import AsyncTeleBot

bot = commands.Bot(command_prefix="!", intents=discord.Intents.default())
messenger = AsyncTeleBot("1:token")
client = AsyncOpenAI()


async def _reply_to(text):
    answer = await client.chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])
    return answer.choices[0].message.content


@bot.command()
async def ask(context, *, question: str):
    await context.send((await _reply_to(question))[:2000])  # bug


@bot.event
async def on_message(message: discord.Message):
    if not message.author.bot:
        await message.channel.send((await _reply_to(message.content)).strip())  # bug


@messenger.message_handler(commands=["ask"])
async def on_command(message):
    await messenger.reply_to(message, (await _reply_to(message.text)).title())  # bug
