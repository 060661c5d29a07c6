from openai import OpenAI

client = OpenAI()
SEARCH = {"name": "search", "parameters": {"type": "object", "properties": {"query": {"type": "string"}}}}
TOOLS = [{"type": "function", "function": SEARCH}]


def _run(trim):
    history = []
    for _ in range(15):
        sent = [{"role": "user", "content": "Find the nearest bakery."}, *trim(history)]
        reply = client.chat.completions.create(model="gpt-4o", messages=sent, tools=TOOLS)  # rejected
        message = reply.choices[0].message
        if not message.tool_calls:
            return message.content
        history.append(message)
        history += [{"role": "tool", "tool_call_id": call.id, "content": "None."} for call in message.tool_calls]
    return None


def last_twenty():
    return _run(lambda history: history[-20:])
