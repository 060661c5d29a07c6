from openai import OpenAI

client = OpenAI()


def _reply(prompt):
    messages = [{"role": "user", "content": prompt}]
    return client.chat.completions.create(model="gpt-4o", messages=messages).choices[0].message.content or ""


def is_relevant():
    return "relevant" in _reply("Say whether this page is relevant to baking.").lower()  # loose-verdict


def is_complete():
    reply = _reply("Answer COMPLETE or INCOMPLETE.")
    return "INCOMPLETE" not in reply and "COMPLETE" in reply


def agrees():
    return "yes" in _reply("Is it bread? Answer yes or no.").lower()
