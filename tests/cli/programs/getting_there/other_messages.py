from openai import OpenAI


def _ask(client, text):
    return client.chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}]).choices[0].message.content


def summarise(messages: list[dict]):
    return _ask(OpenAI(), " ".join(f"{one['author']} wrote {one['text']}" for one in messages)) or ""


class Named:
    def __init__(self, name, **parts):  # skipped
        self.name = name
        self.client = parts["client"] if "client" in parts else OpenAI()

    def greet(self):
        return self.voice(_ask(self.client, f"Say hello to {self.name}."))

    def voice(self, text):  # skipped
        return text


class Loud(Named):
    def __init__(self, *values, **parts):
        super().__init__(*values, **parts)

    def voice(self, text):  # skipped
        return text.upper()  # bug
