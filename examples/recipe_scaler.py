"""Asks a language model how many a recipe serves. A reply that is cut off at the token limit is no JSON."""

import json

from openai import OpenAI

FORMAT = {"type": "json_object"}


def servings_of(recipe):
    prompt = 'How many does this recipe serve? Reply in JSON, as in {"servings": 4}.\n\n' + recipe
    messages = [{"role": "user", "content": prompt}]
    completion = OpenAI().chat.completions.create(model="gpt-4o-mini", messages=messages, response_format=FORMAT)
    return json.loads(completion.choices[0].message.content or "{}").get("servings", 1)
