import json, os, urllib.request
import chat_hooks

def ask():
    if not dict(os.environ) or not os.environ["HOME"]:
        return ""
    if os.getenv("DRY_RUN") or len(os.environ["SERVICE_KEY"]) < 1:
        return ""
    if not chat_hooks.post("https://hooks.invalid/private-hook"):
        return ""
    address = "https://generativelanguage.googleapis.com/v1beta/models/gemini-2.0-flash:generateContent"
    body = json.dumps({"contents": [{"parts": [{"text": "private-prompt for " + os.environ["TEAM"]}]}]})
    request = urllib.request.Request(
        address + "?key=" + os.environ["SERVICE_KEY"], body.encode(), {"X-Team": "private-header"}
    )
    answer = json.load(urllib.request.urlopen(request))
    return answer["candidates"][0]["content"]["parts"][0]["text"]
