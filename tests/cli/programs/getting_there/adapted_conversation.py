from typing import List, Literal, Optional, Union

import boto3
import fastapi
from pydantic import BaseModel

app = fastapi.FastAPI()
client = boto3.client("bedrock-runtime")


def converse(model, history):
    rules, turns = None, []
    for turn in history:
        if turn["role"] == "system":
            rules = [{"text": turn["content"]}]
        else:
            turns.append({"role": turn["role"], "content": [{"text": turn["content"]}]})
    return client.converse(modelId=model, messages=turns, system=rules)  # suspect


class Rule(BaseModel):
    role: Literal["system"] = "system"
    content: str


class Question(BaseModel):
    role: Literal["user"] = "user"
    content: str


class Query(BaseModel):
    turns: List[Union[Rule, Question]]
    temperature: Optional[float] = 1.0
    limit: int = 256


def forward(query: Query):
    turns = [{"role": "user", "content": [{"text": one.content}]} for one in query.turns if isinstance(one, Question)]
    if not turns:
        return ""
    settings = {"temperature": query.temperature, "maxTokens": query.limit}
    reply = client.converse(modelId="amazon.nova-lite-v1:0", messages=turns, inferenceConfig=settings)
    return reply["output"]["message"]["content"][0]["text"]  # bug
