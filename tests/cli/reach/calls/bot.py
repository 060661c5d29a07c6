import requests
from google import genai
from telebot import TeleBot

ADDRESS = "http://localhost:11434/api/generate"
client = genai.Client()


def reply(bot: TeleBot, chat, text):
    answer = chat.send_message(text)  # call
    bot.send_message(1, answer.text)


def local(text):
    return requests.post(ADDRESS, json={"prompt": text})  # call


def notify(text):
    return requests.post("https://example.com/hook", json={"text": text})
