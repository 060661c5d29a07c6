import abc

from openai import OpenAI


class Provider(abc.ABC):
    def headline(self, text: str):
        return self._ask(f"Write a headline for: {text}").upper()  # bug

    @abc.abstractmethod
    def _ask(self, prompt): ...


class Hosted(Provider):
    def __init__(self, model: str = "gpt-4o"):
        self.model = model

    def _ask(self, prompt):
        messages = [{"role": "user", "content": prompt}]
        return OpenAI().chat.completions.create(model=self.model, messages=messages).choices[0].message.content
