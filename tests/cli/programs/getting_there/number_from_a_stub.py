import panel
from openai import OpenAI


def ask(question: str):
    if len(question) > 3:
        question = question.strip()
    messages = [{"role": "user", "content": question}]
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=messages, temperature=float(panel.slider()))
    return reply.choices[0].message.content or ""
