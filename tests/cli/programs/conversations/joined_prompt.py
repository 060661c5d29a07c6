from openai import OpenAI


def as_record(note):
    messages = [{"role": "user", "content": "Turn this into JSON: " + note}]
    form = {"type": "json_object"}
    return OpenAI().chat.completions.create(model="gpt-4o", messages=messages, response_format=form)
