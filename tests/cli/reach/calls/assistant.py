import ollama
from agents import Agent, Runner


class Assistant:
    def __init__(self):
        self.client = ollama.AsyncClient()

    async def chat(self, question):
        await Runner.run(Agent(name="guard"), question)  # call
        return await self.client.chat("llama3", question)  # call


async def main(assistant):
    match await assistant.chat("Hello"):
        case None:
            return ollama.generate("llama3", "Hello")  # call
