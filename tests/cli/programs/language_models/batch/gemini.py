from google import genai
from pydantic import BaseModel
client = genai.Client()

class Review(BaseModel):
    stars: int

def blocked(prompt):
    return client.models.generate_content(model="gemini-2.5-flash", contents=prompt).text.strip()  # bug

def with_schema():
    config = {"response_mime_type": "application/json", "response_schema": Review}
    review = client.models.generate_content(model="m", contents="Rate it.", config=config).parsed
    if review is not None and review.stars * 7 == 2219:
        return [][0]  # bug

async def streamed():
    chunks = await client.aio.models.generate_content_stream(model="m", contents="Hello")
    return "".join([chunk.text or "" async for chunk in chunks])
