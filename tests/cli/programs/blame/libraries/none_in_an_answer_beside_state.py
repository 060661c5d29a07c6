from openai import OpenAI


class Tutor:
    def __init__(self):
        self.topic = None
        self.notes = []

    def choose(self):
        self.topic, self.notes = "verbs", []

    def hint(self):
        prompt = f"Give a hint on {self.topic or 'anything'}."
        reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": prompt}])
        self.notes.append(reply.choices[0].message.content.strip())  # bug
