"""Other servers have paths like a language model's. Their answers are not known, so nothing fails on them."""

import json
from urllib.request import Request, urlopen


def _send(verb, path, body=None):
    headers = {"Authorization": "Bearer none", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    return json.load(urlopen(Request("https://office.test" + path, data, headers, method=verb)))


def _ask(text):
    reply = _send("POST", "/v1/chat/completions", {"model": "small", "messages": [{"role": "user", "content": text}]})
    return reply["choices"][0]["message"]["content"]


def digest_of_survey():
    page = _send("GET", "/forms/7/responses")
    return _ask(" ".join(str(item["text"]) for item in page["items"]))


def thank_for_review():
    saved = _send("POST", "/forms/7/responses", {"model": "hatchback", "prompt": "How was it?", "stars": 5})
    return _ask(f"Thank the author of review {saved['number']}.")


def praise_for_lesson():
    saved = _send("POST", "/lessons/3/completions", {"learner": 12})
    return _ask(f"Praise a learner with {saved['points']} points.")


def first_word():
    return _ask("Say hello.").split(" ")[0]  # bug
