from openai import OpenAI


class Settings:
    hosted = "gpt-4o"


class Factory:
    def __init__(self, provider: str):  # skipped
        self.model = getattr(Settings, provider)  # varied

    def complete(self, question: str):
        messages = [{"role": "user", "content": question}]
        return OpenAI().chat.completions.create(model=self.model, messages=messages)


def _factory():
    return Factory("hosted")
