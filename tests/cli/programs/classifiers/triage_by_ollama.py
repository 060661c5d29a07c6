import ollama


def team_for(text):
    prompt = f"Answer billing or outage. Which is this about?\n\n{text}"
    team = ollama.chat(model="llama3.2", messages=[{"role": "user", "content": prompt}]).message.content.lower()
    if team == "billing":
        return "accounts"
    if team == "outage":
        return "operations"
    return "front desk"
