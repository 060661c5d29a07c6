import requests

def reply():
    body = {"model": "m", "messages": ASK}
    choice = requests.post("https://models.test/v1/chat/completions", json=body).json()["choices"][0]
    if choice["finish_reason"] == "eos":
        return ""
    return choice["message"]["content"].strip()  # bug
