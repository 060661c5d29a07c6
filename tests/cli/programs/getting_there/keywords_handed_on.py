from dataclasses import dataclass

import anthropic
import litellm
from pydantic import BaseModel

MESSAGES = [{"role": "user", "content": "Name a colour."}]


@dataclass
class Options:
    model: str
    retries: int = 2


class Settings(BaseModel):
    model: str


class Direct:
    def __init__(self, **options):
        self.is_local = options.pop("server") == "local"
        self.options = Options(**options)

    def ask(self, **extra):
        reply = anthropic.Anthropic().messages.create(model="claude-3-5-haiku-latest", messages=MESSAGES, **extra)
        return reply.content[0].text  # bug


class _Routed:
    def __init__(self, kind=None, **options):
        self.settings = kind(**options)


class Routed(_Routed):
    def __init__(self, **options):
        super().__init__(kind=Settings, **options)

    def ask(self):
        reply = litellm.completion(model=self.settings.model, messages=MESSAGES)
        return reply.choices[0].message.content.strip()  # bug


def ask_through(client, **extra):
    reply = client.messages.create(model="claude-3-5-haiku-latest", messages=MESSAGES, **extra)
    return reply.content[0].text  # bug
