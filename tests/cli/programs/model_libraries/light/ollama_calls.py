import json

import ollama
import requests


def tags_of(note: str):
    reply = ollama.chat(model="llama3.2", messages=[{"role": "user", "content": 'As JSON: {"tags": ["work"]}' + note}])
    return json.loads(reply.message.content)  # bug


def streamed(note: str):
    lines = list(ollama.Client().generate(model="llama3.2", prompt=note, stream=True, think=True))
    return 1 / (lines[-1].done and not any(line.done for line in lines[:-1]) and lines[-1].done_reason != "")


def by_hand(note: str):
    answer = requests.post("http://localhost:11434/api/generate", json={"model": "llama3.2", "prompt": note})
    return "".join(json.loads(line)["response"] for line in answer.iter_lines())


def with_a_tool(note: str):
    def weather(city: str):
        """The weather in a city."""

    reply = ollama.chat(model="llama3.2", messages=[{"role": "user", "content": note}], tools=[weather])
    return reply.message.tool_calls[0].function.arguments.get("city")  # bug


def embedded(note: str):
    first, second = ollama.embed(model="nomic-embed-text", input=[note, "Another"]).embeddings
    return 1 / (len(first) == len(second) == 768)
