import openai
from openai import AsyncAzureOpenAI, RateLimitError
ASK = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}

def reply():
    try:
        choice = openai.OpenAI().chat.completions.create(**ASK).choices[0]
    except RateLimitError:
        return ""
    if choice.finish_reason == "max_tokens" or choice.message.tool_calls:  # dead
        return ""
    return choice.message.content.strip()  # bug

async def streamed():
    async for chunk in await AsyncAzureOpenAI().chat.completions.create(stream=True, **ASK):
        print(chunk.choices[0].delta.content)  # bug

def response():
    return openai.OpenAI().responses.create(model="m", input="Hello").output_text.strip()

def before_version_1():
    return openai.ChatCompletion.create(**ASK)["choices"][0]["message"]["content"].strip()  # bug

def helper():  # blocked
    return openai.OpenAI().chat.completions.parse(**ASK).choices[0].message.parsed
