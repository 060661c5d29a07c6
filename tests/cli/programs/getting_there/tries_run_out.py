import feed_that_is_not_installed as feed
from openai import OpenAI


def news():
    for _ in range(8):
        try:
            return feed.latest()
        except Exception:
            continue
    return OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": "Any news?"}])
