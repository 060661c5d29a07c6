from openai import OpenAI


def first_and_second():
    replies = {}
    for question in ("Name a bird.", "Name a fish."):
        reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": question}])
        replies[reply.id] = reply
    first, second = replies.values()
    return first, second
