from openai import OpenAI


def cached_tokens(text):
    client = OpenAI(base_url="http://localhost:8000/v1")
    try:
        reply = client.chat.completions.create(model="small", messages=[{"role": "user", "content": text}])
        return reply.usage.prompt_tokens_details.cached_tokens  # swallowed-error
    except Exception:
        return 0
