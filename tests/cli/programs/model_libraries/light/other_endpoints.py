import io

import numpy
from google import genai
from openai import OpenAI

client = OpenAI()


def nearest(question: str):
    rows = client.embeddings.create(model="text-embedding-3-large", input=[question, "Returns are free."]).data
    query, entry = (numpy.array(row.embedding) for row in rows)
    hits = ["Returns are free."] if query @ entry > 0.5 else []
    1 / (len(query) == 3072 and abs(float(numpy.linalg.norm(query)) - 1) < 1e-3)
    return hits[0]  # bug


def with_gemini(question: str):
    with genai.Client() as gemini:
        reply = gemini.models.embed_content(model="gemini-embedding-001", contents=question, config={"output_dimensionality": 16})
    return 1 / (len(reply.embeddings[0].values) == 16)


def worst_category(post: str):
    (result,) = client.moderations.create(input=post).results
    flagged = [name for name, is_flagged in result.categories if is_flagged]
    1 / (bool(flagged) == result.flagged)
    return flagged[0]  # bug


def _sound():
    return "talk.wav", io.BytesIO(b"RIFF")


def first_segment():
    heard = client.audio.transcriptions.create(model="whisper-1", file=_sound(), response_format="verbose_json")
    return heard.segments[0].start  # bug


def subtitles():
    return 1 / client.audio.transcriptions.create(model="whisper-1", file=_sound(), response_format="vtt").startswith("WEBVTT")
