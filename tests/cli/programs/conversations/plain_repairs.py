from anthropic import Anthropic
from openai import OpenAI


def summary(text):
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])
    words = reply.choices[0].message.content
    return words.strip()  # bug


def first_block(text):
    reply = Anthropic().messages.create(
        model="claude-haiku-4-5", max_tokens=99, messages=[{"role": "user", "content": text}]
    )
    return reply.content[0].text  # bug
