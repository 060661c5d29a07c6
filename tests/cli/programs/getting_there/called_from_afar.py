import json
import urllib.request

from langchain_core.tools import BaseTool
from openai import OpenAI


def _reply_to(text):
    return OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])


class Shout(BaseTool):
    name: str = "shout"
    description: str = "Answers loudly."

    def _run(self, text: str):
        return _reply_to(text).choices[0].message.content.upper()  # bug


def make_node(prefix: str):
    def node(state):
        messages = [{"role": "user", "content": f"{prefix} {state['question']}"}]
        reply = OpenAI().chat.completions.create(model="gpt-4o", messages=messages)
        return reply.choices[0].message.content.lower()  # bug

    return node


def usage_at(base_url: str):
    body = json.dumps({"model": "small", "messages": [{"role": "user", "content": "Hello"}]}).encode()
    with urllib.request.urlopen(urllib.request.Request(f"{base_url.rstrip('/')}/chat/completions", body)) as response:
        return json.load(response)["usage"]
