import anthropic
client = anthropic.Anthropic()
TOOL = {"name": "weather", "input_schema": CITY}
USUAL = {"model": "m", "max_tokens": 2000, "messages": ASK}

def thinking_first():
    message = client.messages.create(thinking={"type": "enabled", "budget_tokens": 1024}, **USUAL)
    anthropic.types.Message.model_validate(message.to_dict())
    if message.stop_reason == "end_turn":
        return message.content[0].text  # bug

def text_first():
    message = client.messages.create(**USUAL)
    if message.stop_reason == "stop":  # dead
        return None
    return message.content[0].text if message.content else ""

async def streamed():
    async with anthropic.AsyncAnthropic().messages.stream(tools=[TOOL], **USUAL) as stream:
        text = "".join([piece async for piece in stream.text_stream])
        message = await stream.get_final_message()
    1 / (text == "".join(block.text for block in message.content if block.type == "text"))
    if message.stop_reason == "tool_use" and message.content[-1].input.get("city", "").split("-") == ["Oslo", "Rome"]:
        return [][0]  # bug
