import json
from urllib.request import Request, urlopen


def mood(text):
    body = json.dumps({"document": {"type": "PLAIN_TEXT", "content": text}}).encode()
    answer = json.load(urlopen(Request("https://language.googleapis.com/v1/documents:analyzeSentiment", body)))
    return "sad" if answer["documentSentiment"]["score"] < 0 else "happy"
