from openai import OpenAI


def report(visits, question: str):
    late = (visits["hour"] >= 20).sum()  # varied
    OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": f"{question} {late}"}])
