import time

import openai

client = openai.OpenAI()
MESSAGES = [{"role": "user", "content": "Is the door open?"}]


def stubborn():
    while True:
        try:
            return client.chat.completions.create(model="gpt-4o", messages=MESSAGES)  # unbounded-calls
        except openai.OpenAIError:
            time.sleep(2)


def patient():
    while True:
        try:
            return client.chat.completions.create(model="gpt-4o", messages=MESSAGES)
        except openai.RateLimitError:
            time.sleep(2)


def monitor():
    while True:
        try:
            print(client.chat.completions.create(model="gpt-4o", messages=MESSAGES))
        except openai.OpenAIError:
            time.sleep(2)


def until_a_deadline():
    end = time.monotonic() + 600
    while True:
        try:
            return client.chat.completions.create(model="gpt-4o", messages=MESSAGES)
        except openai.OpenAIError:
            if time.monotonic() > end:
                return None
            time.sleep(1)


def many_times():
    for _ in range(100):
        try:
            return client.chat.completions.create(model="gpt-4o", messages=MESSAGES)
        except openai.OpenAIError:
            time.sleep(1)
