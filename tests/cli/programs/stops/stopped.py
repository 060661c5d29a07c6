from openai import OpenAI

client = OpenAI()
PRICES = {"small": 1}
MESSAGES = [{"role": "user", "content": "Hello"}]


def _ask_again():
    return client.chat.completions.create(model="gpt-4o", messages=MESSAGES)


def hidden():
    try:
        PRICES["large"]
        return _ask_again()
    except Exception:
        return None


def behind_branch():
    if len(PRICES) > 1:
        return client.chat.completions.create(model="gpt-4o", messages=MESSAGES)
    return None
