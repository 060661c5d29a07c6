from openai import AsyncOpenAI, OpenAI
from openai.types.chat import ChatCompletionChunk
client = OpenAI(base_url="http://localhost:11434/v1", api_key=os.environ["LOCAL_KEY"])

def plain():
    chunks = list(client.chat.completions.create(model="m", messages=ASK, stream=True))
    [ChatCompletionChunk.model_validate(chunk.to_dict()) for chunk in chunks]
    return "".join(chunk.choices[0].delta.content or "" for chunk in chunks if chunk.choices)

async def with_usage():
    options = {"stream": True, "stream_options": {"include_usage": True}}
    async for chunk in await AsyncOpenAI().chat.completions.create(model="m", messages=ASK, **options):
        print(chunk.choices[0].delta.content)  # bug
