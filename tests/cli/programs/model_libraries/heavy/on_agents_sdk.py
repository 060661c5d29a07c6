from agents import Agent, Runner
from pydantic import BaseModel


class Order(BaseModel):
    items: list[str]


clerk = Agent(name="Clerk", model="gpt-4o-mini", output_type=Order)


async def first_item(mail: str):
    run = Runner.run_streamed(clerk, mail)
    async for _ in run.stream_events():
        pass
    return run.final_output.items[0]  # bug
