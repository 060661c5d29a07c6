import anthropic
from openai import OpenAI

MESSAGES = [{"role": "user", "content": "Why is the sky blue?"}]


def thoughts():
    thinking = {"type": "enabled", "budget_tokens": 1024}
    reply = anthropic.Anthropic().messages.create(model="claude-sonnet-4-5", max_tokens=2048, thinking=thinking, messages=MESSAGES)
    return [block.thinking for block in reply.content if block.type != "text"]  # bug


def streamed():
    stream = OpenAI(base_url="http://models.test/v1").chat.completions.create(model="small", messages=MESSAGES, stream=True)
    first, *others = [chunk.choices[0].delta.content for chunk in stream if chunk.choices]
    for piece in filter(None, others):
        first += piece  # bug
    return first
