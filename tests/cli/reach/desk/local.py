import ollama


def ask(question):
    return ollama.chat("llama3", question)  # not run
