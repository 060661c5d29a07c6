from dataclasses import dataclass

from openai import OpenAI


@dataclass
class _Embedder:
    func: callable

    async def __call__(self, *args, **kwargs):
        return await self.func(*args, **kwargs)


@_Embedder
async def embed(texts: list[str]):
    return OpenAI().embeddings.create(model="text-embedding-3-small", input=texts)
