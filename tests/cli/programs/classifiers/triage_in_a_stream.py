from openai import OpenAI


def team_for(text):
    prompt = f"Answer billing or outage. Which is this about?\n\n{text}"
    messages = [{"role": "user", "content": prompt}]
    team = ""
    for chunk in OpenAI().chat.completions.create(model="gpt-4o", messages=messages, stream=True):
        team += (chunk.choices[0].delta.content or "").lower()
    if team == "billing":
        return "accounts"
    if team == "outage":
        return "operations"
    return "front desk"
