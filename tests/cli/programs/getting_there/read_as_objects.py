import sys

import requests
from anthropic import Anthropic


class Subtitler:
    def __init__(self, key=None):
        self.key = key

    def first_word(self, prompt):
        if not self.key:
            sys.exit("give a key")
        address = "https://generativelanguage.googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent"
        events = requests.post(address, json={"contents": [{"parts": [{"text": prompt.text}]}]}).json()
        return events[0]["candidates"]  # bug


class Chat:
    def __init__(self):
        self.messages = []

    def say(self, text: str):
        self.messages.append({"role": "user", "content": text})
        reply = Anthropic().messages.create(model="claude-haiku-4-5", max_tokens=99, messages=self.messages)  # rejected
        self.messages.append({"role": "assistant", "content": reply.content})
