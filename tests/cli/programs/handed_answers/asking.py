from openai import OpenAI
from tidying import tidied


def ask(question: str):
    answer = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": question}])
    return tidied(answer.choices[0].message.content)[90]
