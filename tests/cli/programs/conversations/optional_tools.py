from openai import OpenAI


def first_line(question: str, tools=None):
    options = {}
    if tools:
        options = {"tools": [{"type": "function", "function": {"name": tools.name}}], "tool_choice": "required"}
    messages = [{"role": "user", "content": question}]
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=messages, **options)
    return reply.choices[0].message.content.partition("\n")[0]  # bug
