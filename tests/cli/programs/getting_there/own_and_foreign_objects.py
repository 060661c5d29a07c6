import ollama
from openai import OpenAI


class Provider:
    name = "small"

    def generate(self, text):
        return ollama.generate(model=self.name, prompt=text, stream=False)


def label(provider: Provider, text: str):
    reply = provider.generate(text)
    return provider.name, reply.respnse  # suspect


def register(tools, text: str):
    def tool():
        return None

    for described in tools:
        tool.__name__ = described["name"]
        print(described.__annotations__)
    return OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])
