import json
from urllib.request import Request, urlopen


def _message(address, prompt):
    body = {"model": "small", "messages": [{"role": "user", "content": prompt}]}
    return json.load(urlopen(Request(address, json.dumps(body).encode())))["choices"][0]["message"]


class Hosted:
    def complete(self, prompt):
        return _message("https://hosted.test/v1/chat/completions", prompt)["content"] or ""

    def describe(self, prompt):
        return _message("https://hosted.test/v1/chat/completions", prompt)["content"] or "hosted"


class Local:
    def complete(self, prompt):
        return _message("https://local.test/v1/chat/completions", prompt)["content"] or ""

    def describe(self, prompt):
        return _message("https://local.test/v1/chat/completions", prompt)["content"] or "local"


class Raw:
    """The only one that passes an empty turn on."""

    def complete(self, prompt):
        return _message("https://raw.test/v1/chat/completions", prompt)["content"]

    def describe(self, prompt):
        return _message("https://raw.test/v1/chat/completions", prompt)["content"] or "raw"
