from openai import OpenAI


class Agent:
    def step(self):
        messages = [{"role": "user", "content": "Go on."}]
        return self.read(OpenAI().chat.completions.create(model="gpt-4o", messages=messages).choices[0].message.content)

    def read(self, text):  # skipped
        return text or ""


class Shouting(Agent):
    def read(self, text):  # skipped
        return text.upper()  # bug
