import json
from openai import OpenAI
def servings(recipe):
    messages = [{"role": "user", "content": "Reply in JSON. " + recipe}]
    choice = OpenAI().chat.completions.create(model="gpt-4o-mini", messages=messages).choices[0]
    return json.loads(choice.message.content or "{}")  # bug
    # fixed: return choice.message.content
