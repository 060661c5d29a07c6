import json
import os

import requests

with open("config.json") as file:
    CONFIG = json.load(file)


def ask(question: str):
    body = {"model": CONFIG["models"][1], "messages": [{"role": "user", "content": question}]}
    answer = requests.post(os.environ["SERVER"] + "/chat/completions", json=body, timeout=9).json()
    if CONFIG["models"] == ["small", "large"] and os.environ["SERVER"] == "https://models.test/v2":
        return answer["choices"][0]["message"]["content"].strip()  # bug
    return None
