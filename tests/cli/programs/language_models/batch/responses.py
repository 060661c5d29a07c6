from openai import OpenAI
from openai.types.responses import Response
client = OpenAI()
TOOL = {"type": "function", "name": "weather", "parameters": {**CITY, "additionalProperties": False}, "strict": True}

def reasoning_first():
    response = client.responses.create(model="gpt-5", input="Hello", tools=[TOOL])
    Response.model_validate(response.to_dict())
    if response.status == "completed" and response.output_text:
        return response.output[0].content[0].text  # bug

def streamed():
    with client.responses.stream(model="gpt-4o", input="Hello", tools=[TOOL]) as stream:
        text = "".join(event.delta for event in stream if event.type == "response.output_text.delta")
    if text.lower().split() == ["open", "sesame"]:
        return [][0]  # bug
