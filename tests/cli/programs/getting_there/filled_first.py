from openai import OpenAI


class Planner:
    def __init__(self):
        self.steps = []

    def add(self, title: str):  # skipped
        self.steps.append({"number": len(self.steps) + 1, "title": title})

    def next_step(self):
        last = self.steps[-1]
        question = f"What follows step {last['number']}, {last['title']}?"
        reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": question}])
        return reply.choices[0].message.content.strip()  # bug


class Library:
    def __init__(self):
        self.examples = []

    def _load(self):
        self.examples.extend(())

    def longest_for(self, question: str):
        OpenAI().embeddings.create(model="text-embedding-3-small", input=question or "?")
        return max(self.examples, key=len)
