import json
import os
from urllib.request import Request, urlopen


def reply(ticket: str):
    if "SWITCHED_OFF" in os.listdir():
        return None
    body = {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": "Is this urgent? " + ticket}]}
    answer = json.load(urlopen(Request("https://api.openai.com/v1/chat/completions", json.dumps(body).encode())))
    text = answer["choices"][0]["message"]["content"]
    return text.strip()
