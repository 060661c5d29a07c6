"""Programs on the real clients of OpenAI, Anthropic and Gemini, without a key."""

import pytest
from batches import batch_fixture

HEADER = """
    import json
    import os
    ASK = [{"role": "user", "content": "Say something."}]
    CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
"""

# An `assert` would count as a refusal, so a program divides by what must hold.
PROGRAMS = {
    "chat": """
        import openai
        from openai.types.chat import ChatCompletion
        client = openai.OpenAI()
        TOOL = {"type": "function", "function": {"name": "weather", "parameters": CITY}}

        def no_content(question):
            reply = client.chat.completions.create(model="m", messages=[{"role": "user", "content": question}])
            ChatCompletion.model_validate(reply.to_dict())
            1 / (reply.choices[0].message.tool_calls is None)
            if reply.choices[0].finish_reason == "max_tokens":  # dead
                return None
            return reply.choices[0].message.content.strip()  # bug

        def no_call():
            message = client.chat.completions.create(model="m", messages=ASK, tools=[TOOL]).choices[0].message
            call = message.tool_calls[0]  # bug
            return json.loads(call.function.arguments)["city"]

        def fenced():
            messages = [{"role": "user", "content": 'Reply in JSON, as in {"stars": 3}.'}]
            choice = client.chat.completions.create(model="m", messages=messages).choices[0]
            if choice.finish_reason == "stop" and "stars" in choice.message.content:
                return json.loads(choice.message.content)["stars"] + 1  # bug

        def json_mode():
            messages = [{"role": "user", "content": 'Reply in JSON, as in {"stars": 3}.'}]
            mode = {"type": "json_object"}
            reply = client.chat.completions.create(model="m", messages=messages, response_format=mode)
            if reply.choices[0].finish_reason == "stop":
                if json.loads(reply.choices[0].message.content).get("stars", 0) * 3 == 1371:
                    return [][0]  # bug
    """,
    "chat_streams": """
        from openai import AsyncOpenAI, OpenAI
        from openai.types.chat import ChatCompletionChunk
        client = OpenAI(base_url="http://localhost:11434/v1", api_key=os.environ["LOCAL_KEY"])

        def plain():
            chunks = list(client.chat.completions.create(model="m", messages=ASK, stream=True))
            [ChatCompletionChunk.model_validate(chunk.to_dict()) for chunk in chunks]
            return "".join(chunk.choices[0].delta.content or "" for chunk in chunks)

        async def with_usage():
            options = {"stream": True, "stream_options": {"include_usage": True}}
            async for chunk in await AsyncOpenAI().chat.completions.create(model="m", messages=ASK, **options):
                print(chunk.choices[0].delta.content)  # bug
    """,
    "parsed": """
        from typing import List, Literal, Optional
        from openai import OpenAI
        from pydantic import BaseModel

        class Step(BaseModel):
            minutes: int
            later: List["Step"]

        class Plan(BaseModel):
            size: Literal["small", "large"]
            owner: Optional[str]
            steps: List[Step]

        def owner():
            completion = OpenAI().chat.completions.parse(model="m", messages=ASK, response_format=Plan)
            plan = completion.choices[0].message.parsed
            if plan is None:
                return None
            if plan.size == "Small":  # dead
                return None
            return plan.owner.title()  # bug
    """,
    "responses": """
        from openai import OpenAI
        from openai.types.responses import Response
        client = OpenAI()
        TOOL = {"type": "function", "name": "weather", "parameters": CITY, "strict": True}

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
    """,
    "before_version_1": """
        import openai
        openai.api_key = os.getenv("KEY")

        def reply():
            try:
                response = openai.ChatCompletion.create(model="m", messages=ASK)
            except openai.error.RateLimitError:
                return ""
            1 / (response["choices"][0]["finish_reason"] == response.choices[0].finish_reason)
            return response["choices"][0]["message"]["content"].strip()  # bug

        def completed(prompt):
            chunks = openai.Completion.create(engine="m", prompt=prompt, stream=True)
            1 / (len([chunk.choices[0].text for chunk in chunks]) == 1)
            return openai.Completion.create(engine="m", prompt=prompt).choices[0].text.split()[0]  # bug

        def on_the_module():
            return openai.chat.completions.create(model="m", messages=ASK).choices[0].message.content

        def on_azure():
            return openai.AzureOpenAI().chat.completions.create(model="m", messages=ASK).choices[0].message.content
    """,
    "claude": """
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
            if message.stop_reason == "tool_use" and message.content[-1].input["city"].split("-") == ["Oslo", "Rome"]:
                return [][0]  # bug
    """,
    "gemini": """
        from google import genai
        from pydantic import BaseModel
        client = genai.Client()

        class Review(BaseModel):
            stars: int

        def blocked(prompt):
            return client.models.generate_content(model="gemini-2.5-flash", contents=prompt).text.strip()  # bug

        def with_schema():
            config = {"response_mime_type": "application/json", "response_schema": Review}
            review = client.models.generate_content(model="m", contents="Rate it.", config=config).parsed
            if review is not None and review.stars * 7 == 2219:
                return [][0]  # bug

        async def streamed():
            chunks = await client.aio.models.generate_content_stream(model="m", contents="Hello")
            return "".join([chunk.text or "" async for chunk in chunks])
    """,
    "without_a_client": """
        import requests

        def reply():
            body = {"model": "m", "messages": ASK}
            choice = requests.post("https://models.test/v1/chat/completions", json=body).json()["choices"][0]
            if choice["finish_reason"] == "eos":
                return ""
            return choice["message"]["content"].strip()  # bug
    """,
}


batch = batch_fixture(PROGRAMS, "--offline", "--cases", "40", header=HEADER)


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(batch, name):
    batch.check(name)


def test_a_finding_on_a_schema_replays(batch):
    (crash,) = [finding for finding in batch.findings("parsed") if finding["kind"] == "crash"]
    assert crash["severity"] == "error"
    assert batch.project.run("replay", crash["id"]).status == 1
