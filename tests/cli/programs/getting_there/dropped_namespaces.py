import anthropic
from openai import OpenAI


def cached_reply(text: str):
    messages = [{"role": "user", "content": text}]
    reply = anthropic.Anthropic().beta.prompt_caching.messages.create(model="m", max_tokens=9, messages=messages)
    return reply.content[0].text  # bug


def from_beta(text: str):
    return OpenAI().beta.chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])


def misspelt(text: str):
    messages = [{"role": "user", "content": text}]
    OpenAI().chat.completions.create(model="gpt-4o", messages=messages)
    return OpenAI().chat.completion.with_raw_response  # bug
