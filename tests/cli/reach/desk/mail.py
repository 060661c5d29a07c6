import openai

client = openai.OpenAI()


def subject(text):
    reply = client.chat.completions.create(  # answered
        model="gpt-4o",
        messages=[{"role": "user", "content": text}],
    )
    return reply.id


def by_name(text):
    send = {"chat": client.chat.completions.create}["chat"]
    return send(model="gpt-4o", messages=[{"role": "user", "content": text}]).id  # answered


def _unused(text):
    return client.responses.create(model="gpt-4o", input=text)  # not run
