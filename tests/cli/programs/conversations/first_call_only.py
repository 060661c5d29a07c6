from anthropic import Anthropic

client = Anthropic()
TOOLS = [{"name": "weather", "input_schema": {"type": "object", "properties": {"town": {"type": "string"}}}}]


def forecast():
    messages = [{"role": "user", "content": "Will it rain?"}]
    reply = client.messages.create(model="claude-haiku-4-5", max_tokens=999, messages=messages, tools=TOOLS)
    if reply.stop_reason != "tool_use":
        return None
    call = next(block for block in reply.content if block.type == "tool_use")
    result = {"type": "tool_result", "tool_use_id": call.id, "content": "Dry."}
    messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": [result]}]
    return client.messages.create(model="claude-haiku-4-5", max_tokens=999, messages=messages, tools=TOOLS)  # rejected
