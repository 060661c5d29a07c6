from openai import OpenAI


class Translator:
    def __init__(self, api_key=None, streams=False):  # blocked
        if not api_key:
            raise ValueError("give a key")
        self._key, self._streams = api_key, streams
        self._client = None

    def _connect(self):
        self._client = OpenAI(api_key=self._key)

    def _close(self):
        self._client = None

    def __call__(self, text: str):
        if self._client is None:
            return ""
        messages = [{"role": "user", "content": text}]
        if self._streams:
            chunks = self._client.chat.completions.create(model="gpt-4o", messages=messages, stream=True)
            return "".join([chunk.choices[0].delta.content for chunk in chunks])  # suspect
        reply = self._client.chat.completions.create(model="gpt-4o", messages=messages)
        return reply.choices[0].message.content.strip()  # bug
