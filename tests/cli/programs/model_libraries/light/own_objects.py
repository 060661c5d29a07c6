import os
from dataclasses import dataclass

from openai import OpenAI
from pydantic_settings import BaseSettings


class Settings(BaseSettings):
    llm_api_key: str
    retries: int


settings = Settings()
complete = OpenAI(api_key=settings.llm_api_key).chat.completions.create
MODELS = {"small": "gpt-4o-mini"}


@dataclass
class Ticket:
    body: str

    def as_messages(self):  # skipped
        return [{"role": "user", "content": f"Sum this up: {self.body}"}]


def summary(ticket: Ticket):
    model = MODELS[(os.getenv("SIZE") or "small").strip()]
    os.environ.setdefault("SUMMED_UP", "1")
    return complete(model=model, messages=ticket.as_messages()).choices[0].message.content.strip()  # bug


class Chat:
    def __init__(self):
        self.history = []

    def say(self, text: str):
        self.history.append({"role": "user", "content": text})
        reply = complete(model="gpt-4o-mini", messages=self.history).choices[0].message.content or ""
        return ["first", "second"][len(self.history) - 1] + reply  # bug
