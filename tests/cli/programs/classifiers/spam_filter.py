import json

from anthropic import Anthropic

SCHEMA = {"type": "object", "properties": {"spam": {"type": "number"}}, "required": ["spam"]}


def is_spam(text):
    reply = Anthropic().messages.create(
        model="claude-haiku-4-5",
        max_tokens=99,
        messages=[{"role": "user", "content": f"Rate this from 0 to 1: {text}"}],
        output_config={"format": {"type": "json_schema", "schema": SCHEMA}},
    )
    if reply.stop_reason != "end_turn":
        return False
    if json.loads(reply.content[0].text)["spam"] > 0.95:
        return True
    return False
