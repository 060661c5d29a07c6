import instructor
from openai import OpenAI
from pydantic import BaseModel

client = instructor.from_openai(OpenAI())


class Order(BaseModel):
    items: list[str]


def first_item(mail: str):
    order = client.chat.completions.create(model="gpt-4o-mini", response_model=Order, messages=[{"role": "user", "content": mail}])
    return order.items[0]  # bug
