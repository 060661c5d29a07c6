import json

import boto3

client = boto3.client("bedrock-runtime")
CLAUDE = "eu.anthropic.claude-sonnet-4-20250514-v1:0"


def thought_over(note: str):
    reply = client.converse(
        modelId=CLAUDE,
        messages=[{"role": "user", "content": [{"text": note}]}],
        additionalModelRequestFields={"thinking": {"type": "enabled", "budget_tokens": 1024}},
    )
    if reply["stopReason"] != "end_turn":
        return None
    return reply["output"]["message"]["content"][0]["text"]  # bug


def streamed(note: str):
    events = list(client.converse_stream(modelId=CLAUDE, messages=[{"role": "user", "content": [{"text": note}]}])["stream"])
    return 1 / ("messageStart" in events[0] and events[-1]["metadata"]["usage"]["totalTokens"] > 0)


def _body(note):
    messages = [{"role": "user", "content": note}]
    return json.dumps({"anthropic_version": "bedrock-2023-05-31", "max_tokens": 50, "messages": messages})


def invoked(note: str):
    reply = json.loads(client.invoke_model(modelId=CLAUDE, body=_body(note))["body"].read())
    return reply["content"][0]["text"]  # bug


def invoked_as_stream(note: str):
    events = client.invoke_model_with_response_stream(modelId=CLAUDE, body=_body(note))["body"]
    kinds = [json.loads(event["chunk"]["bytes"])["type"] for event in events]
    return 1 / (kinds[0] == "message_start" and kinds[-1] == "message_stop")


def embedded(note: str):
    reply = client.invoke_model(modelId="amazon.titan-embed-text-v2:0", body=json.dumps({"inputText": note, "dimensions": 256}))
    return 1 / (len(json.load(reply["body"])["embedding"]) == 256)
