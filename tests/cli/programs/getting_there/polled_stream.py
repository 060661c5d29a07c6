from fastapi import FastAPI, Request
from fastapi.responses import StreamingResponse
from openai import OpenAI

app = FastAPI()


@app.get("/relay")
async def relay(request: Request):
    async def events():
        for _ in range(30):
            if await request.is_disconnected():
                return
            yield ": waiting\n\n"
        reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": "Hello"}])
        yield f"data: {reply.choices[0].message.content}\n\n"

    return StreamingResponse(events())
