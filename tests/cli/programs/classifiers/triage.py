from openai import OpenAI


def team_for(text):
    prompt = f"Answer billing or outage. Which is this about?\n\n{text}"
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": prompt}])
    team = (reply.choices[0].message.content or "").lower()
    if team == "billing":
        return "accounts"
    if team == "outage":
        return "operations"
    return "front desk"
