from openai import OpenAI

client = OpenAI()
SEARCH = {"name": "search", "parameters": {"type": "object", "properties": {"query": {"type": "string"}}}}
TOOLS = [{"type": "function", "function": SEARCH}]


def research(max_turns=8):
    messages = [{"role": "user", "content": "Find the nearest bakery."}]
    while max_turns := max_turns - 1:
        message = client.chat.completions.create(model="gpt-4o", messages=messages, tools=TOOLS).choices[0].message
        if not message.tool_calls:
            return message.content
        messages.append(message)
        messages += [{"role": "tool", "tool_call_id": call.id, "content": "None."} for call in message.tool_calls]
    return None
