import litellm


def answer(settings, text: str):
    stream = settings.get("stream")
    reply = litellm.completion(model="gpt-4o", messages=[{"role": "user", "content": text}], stream=stream)
    return [chunk.choices for chunk in reply] if stream else reply.choices
