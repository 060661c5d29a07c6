import json

from openai import OpenAI

SCHEMA = {
    "$defs": {"counts": {"type": "object", "properties": {"seats": {"type": "integer"}}, "required": ["seats"]}},
    "allOf": [
        {"$ref": "#/$defs/counts"},
        {"anyOf": [{"required": ["seats"]}, {"required": ["rows"]}]},
        {"properties": {"seats": {"minimum": 1}, "rows": {"type": "integer", "minimum": 0}}, "required": ["rows"]},
    ],
}


def share(text: str):
    reply = OpenAI(base_url="http://localhost:8000/v1").chat.completions.create(
        model="local",
        messages=[{"role": "user", "content": text}],
        response_format={"type": "json_schema", "json_schema": {"name": "hall", "schema": SCHEMA, "strict": True}},
    )
    if reply.choices[0].finish_reason != "stop" or not (reply.choices[0].message.content or "").startswith("{"):
        return None
    hall = json.loads(reply.choices[0].message.content)
    per_seat = 100 / hall["seats"]
    return per_seat / hall["rows"]  # bug
