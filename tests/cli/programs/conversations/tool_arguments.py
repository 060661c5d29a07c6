import json

from openai import OpenAI

client = OpenAI()
SEARCH = {"name": "search", "parameters": {"type": "object", "properties": {"query": {"type": "string"}}}}
TOOLS = [{"type": "function", "function": SEARCH}]


def queries():
    messages = [{"role": "user", "content": "Find the nearest bakery."}]
    calls = client.chat.completions.create(model="gpt-4o", messages=messages, tools=TOOLS).choices[0].message.tool_calls
    found = [json.loads(call.function.arguments) for call in calls or []]  # bug
    return [json.loads('{"q": "%s"}' % one.get("query", "")) for one in found]  # bug
