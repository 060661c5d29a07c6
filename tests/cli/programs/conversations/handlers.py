import logging

import anthropic

client = anthropic.Anthropic()
REQUEST = {"model": "claude-haiku-4-5", "max_tokens": 50, "messages": [{"role": "user", "content": "Hello"}]}


def with_slip_in_handler():
    try:
        return client.messages.create(**REQUEST)
    except anthropic.APIStatusError as error:
        return "failed with " + error.status_code  # bug


def with_other_handler():
    try:
        return client.messages.create(**REQUEST)
    except KeyError:
        return None


def with_sound_handler():
    try:
        return client.messages.create(**REQUEST).content[0].text
    except Exception:
        logging.exception("no reply")
        return ""


def with_hidden_slip():
    try:
        return client.messages.create(**REQUEST).content.text  # swallowed-error
    except Exception:
        return ""
