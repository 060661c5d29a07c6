from google import genai


def team_for(text):
    prompt = f"Answer billing or outage. Which is this about?\n\n{text}"
    client = genai.Client()
    team = ""
    for chunk in client.models.generate_content_stream(model="gemini-2.5-flash", contents=prompt):
        team += (chunk.text or "").lower()
    if team == "billing":
        return "accounts"
    if team == "outage":
        return "operations"
    return "front desk"
