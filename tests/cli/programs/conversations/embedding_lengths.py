import numpy
from openai import OpenAI


def of_an_unknown_model(text: str):  # blocked
    reply = OpenAI(base_url="http://localhost:8000/v1").embeddings.create(model="house-embedder", input=text)
    return numpy.array(reply.data[0].embedding) @ numpy.ones((384, 2))


def of_a_known_model(text: str):
    reply = OpenAI().embeddings.create(model="text-embedding-3-small", input=text)
    return numpy.array(reply.data[0].embedding) @ numpy.ones((384, 2))  # bug
