import asyncio

from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from openai import AsyncOpenAI, OpenAI
from pydantic import BaseModel

app = FastAPI()
MESSAGES = [{"role": "user", "content": "Is it urgent?"}]


class Ticket(BaseModel):
    meta: dict


def _ask():
    return OpenAI().chat.completions.create(model="gpt-4o", messages=MESSAGES).choices[0].message.content or ""


def owner_of(ticket: Ticket):
    return ticket.meta["owner"] if _ask() else None


async def in_time(entry):
    return await asyncio.wait_for(entry.client.chat.completions.create(model="gpt-4o", messages=MESSAGES), 30)


def with_newest_method():
    completions = OpenAI().chat.completions
    return completions.create_v2() if hasattr(completions, "create_v2") else _ask()


class Job:
    def __init__(self):
        self.left, self.results = {"first": "Hello"}, []

    def run_once(self):
        self.results.append(self.left.pop("first") + _ask())


@app.get("/story")
async def story():
    task = asyncio.create_task(AsyncOpenAI().chat.completions.create(model="gpt-4o", messages=MESSAGES))

    async def body():
        yield (await task).choices[0].message.content or ""

    return StreamingResponse(body())
