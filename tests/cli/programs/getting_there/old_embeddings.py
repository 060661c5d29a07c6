import openai


def vector_of(text: str):
    openai.Model.list()
    return openai.Embedding.create(input=[text], model="text-embedding-ada-002")["data"][0]["embedding"][0]
