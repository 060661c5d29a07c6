from openai import OpenAI

client = OpenAI(base_url="http://localhost:8000/v1")
SEARCH = {"name": "search", "parameters": {"type": "object", "properties": {"query": {"type": "string"}}}}
TOOLS = [{"type": "function", "function": SEARCH}]


def research():
    messages = [{"role": "user", "content": "Find the nearest bakery."}]
    while True:
        reply = client.chat.completions.create(model="m", messages=messages[:1], tools=TOOLS)  # unbounded-calls
        if reply.choices[0].message.tool_calls is None:
            return reply.choices[0].message.content
