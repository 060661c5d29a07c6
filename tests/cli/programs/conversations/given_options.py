from openai import OpenAI


def ask(agent, question):
    messages = [{"role": "user", "content": str(question)}]
    return OpenAI().chat.completions.create(model="gpt-4o", messages=messages, store=agent.keeps_replies)
