import cohere


def ask(question):
    return cohere.Client().chat(message=question)  # not run
