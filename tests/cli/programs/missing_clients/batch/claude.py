import anthropic
TOOL = {"name": "weather", "input_schema": {"type": "object"}}

def reply():
    message = anthropic.Anthropic().messages.create(model="m", max_tokens=9, messages=[], tools=[TOOL])
    return message.content[0].text if message.content else ""  # bug
