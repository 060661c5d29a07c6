from openai import OpenAI

client = OpenAI()


def _cached(function):
    def wrapper(*values, **keywords):
        keywords.pop("caching")
        return function(*values, **keywords)

    return wrapper


def _retried(method, **request):
    return method(**request)


@_cached
def summary(text: str, stream=False):
    messages = [{"role": "user", "content": text}]
    if stream:
        return list(client.chat.completions.create(model="gpt-4o", messages=messages, stream=True))
    return _retried(client.chat.completions.create, model="gpt-4o", messages=messages)


def execute(**keywords):
    messages = [{"role": "user", "content": "Build this: " + keywords["description"]}]
    return client.chat.completions.create(model="gpt-4o", messages=messages).choices[0].message.content.strip()  # bug
