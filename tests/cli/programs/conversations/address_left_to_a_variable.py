from openai import OpenAI

client = OpenAI()


def think(question: str):
    reply = client.chat.completions.create(model="deepseek-reasoner", messages=[{"role": "user", "content": question}])
    return reply.choices[0].message.reasoning_content


def ask_openai_for_thoughts(question: str):
    reply = client.chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": question}])
    return reply.choices[0].message.reasoning_content  # bug
