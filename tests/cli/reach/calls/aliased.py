import groq

try:
    import litellm
except ImportError:
    litellm = None

complete = litellm.completion


def answer(question, client=None):
    client = client or groq.Groq()
    client.chat.completions.create(messages=question)  # call
    litellm.token_counter(text=question)
    return complete(  # call
        messages=question,
    )
