import litellm


def headline(article: str):
    reply = litellm.completion(model="openai/gpt-4o-mini", messages=[{"role": "user", "content": article}])
    return reply.choices[0].message.content.strip()  # bug
