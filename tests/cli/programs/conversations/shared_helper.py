from openai import OpenAI


def _ask(text):
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])
    return reply.choices[0].message.content


def headline(text):
    return _ask(text).upper()  # bug


def word_count(text):
    return len(_ask(text).split())  # bug
