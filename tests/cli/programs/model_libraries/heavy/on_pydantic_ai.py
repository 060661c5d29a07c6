from pydantic import BaseModel
from pydantic_ai import Agent


class Order(BaseModel):
    items: list[str]


agent = Agent("openai:gpt-4o-mini", output_type=Order)


def first_item(mail: str):
    return agent.run_sync(mail).output.items[0]  # bug
