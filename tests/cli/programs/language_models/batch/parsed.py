from typing import List, Literal, Optional
from openai import OpenAI
from pydantic import BaseModel

class Step(BaseModel):
    minutes: int
    later: List["Step"]

class Plan(BaseModel):
    size: Literal["small", "large"]
    owner: Optional[str]
    steps: List[Step]

def owner():
    completion = OpenAI().chat.completions.parse(model="m", messages=ASK, response_format=Plan)
    plan = completion.choices[0].message.parsed
    if plan is None:
        return None
    if plan.size == "Small":  # dead
        return None
    return plan.owner.title()  # bug
