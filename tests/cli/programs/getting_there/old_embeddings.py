import openai


def vector_of(text: str):
    openai.Image.create(prompt=text)
    return openai.Embedding.create(input=[text], model="text-embedding-ada-002")["data"][0]["embedding"][0]
