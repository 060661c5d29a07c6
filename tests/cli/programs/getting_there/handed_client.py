import openai


async def reply(entry, text: str):
    model = entry.options.get("model", "gpt-4o")
    try:
        answer = await entry.client.chat.completions.create(model=model, messages=[{"role": "user", "content": text}])
    except openai.OpenAIError:
        return ""
    return answer.choices[0].message.content.strip()  # bug
