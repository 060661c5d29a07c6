from flows_that_are_not_installed import Node
from openai import OpenAI


class Step(Node):
    pass


def run():
    first, second = Step(), Step()
    first >> second
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": "Hi"}])
    if reply.choices[0].finish_reason == "length":
        return first["cut"]
    return reply
