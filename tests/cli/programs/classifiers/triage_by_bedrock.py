import boto3


def team_for(text):
    prompt = f"Answer billing or outage. Which is this about?\n\n{text}"
    messages = [{"role": "user", "content": [{"text": prompt}]}]
    reply = boto3.client("bedrock-runtime").converse(modelId="amazon.nova-lite-v1:0", messages=messages)
    blocks = reply["output"]["message"]["content"]
    team = blocks[0]["text"].lower() if blocks else ""
    if team == "billing":
        return "accounts"
    if team == "outage":
        return "operations"
    return "front desk"
