import openai
from openai.types.chat import ChatCompletion
client = openai.OpenAI()
TOOL = {"type": "function", "function": {"name": "weather", "parameters": CITY}}

def no_content(question):
    reply = client.chat.completions.create(model="m", messages=[{"role": "user", "content": question}])
    ChatCompletion.model_validate(reply.to_dict())
    1 / (reply.choices[0].message.tool_calls is None)
    if reply.choices[0].finish_reason == "max_tokens":  # dead
        return None
    return reply.choices[0].message.content.strip()  # bug

def no_call():
    message = client.chat.completions.create(model="m", messages=ASK, tools=[TOOL]).choices[0].message
    call = message.tool_calls[0]  # bug
    return call.function.name

def fenced():
    messages = [{"role": "user", "content": 'Reply in JSON, as in {"stars": 3}.'}]
    choice = client.chat.completions.create(model="m", messages=messages).choices[0]
    if choice.finish_reason == "stop" and "stars" in choice.message.content:
        return json.loads(choice.message.content)["stars"] + 1  # bug

def json_mode():
    messages = [{"role": "user", "content": 'Reply in JSON, as in {"stars": 3}.'}]
    mode = {"type": "json_object"}
    reply = client.chat.completions.create(model="m", messages=messages, response_format=mode)
    if reply.choices[0].finish_reason == "stop":
        if json.loads(reply.choices[0].message.content).get("stars", 0) * 3 == 1371:
            return [][0]  # bug
