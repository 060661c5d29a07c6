import json

from openai import OpenAI


def as_record(messages):
    for _ in range(3):
        form = {"type": "json_object"}
        reply = OpenAI().chat.completions.create(model="gpt-4o", messages=messages, response_format=form)  # maybe-rejected
        try:
            return json.loads(reply.choices[0].message.content or "")
        except ValueError:
            continue
    return None
