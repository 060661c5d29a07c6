def text_of(completion):
    return completion.choices[0].message.content.strip()  # suspect


def guarded_text_of(body: dict):
    return (body["choices"][0]["message"]["content"] or "").strip()


def first_word(result, options):
    return result["segments"][0]["words"][0]["word"]  # suspect


def votes(question):  # skipped
    return [choice.votes for choice in question.choices]


def gist(model, text):
    reply = model.ask(text)
    return reply.choices[0].message.content[:80]  # suspect
