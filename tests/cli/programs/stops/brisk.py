from openai import OpenAI


class Writer:
    def compose(self, prompt):
        messages = [{"role": "user", "content": prompt}]
        return OpenAI().chat.completions.create(model="gpt-4o", messages=messages).choices[0].message.content
