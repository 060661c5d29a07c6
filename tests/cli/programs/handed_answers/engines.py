from openai import OpenAI


class Hosted:
    def ask(self, text):
        return OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": text}])

    def cost_of(self, reply):
        return reply.get("usage")
