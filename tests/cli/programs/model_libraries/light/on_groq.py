from groq import Groq

client = Groq()


def reply_to(messages):
    return client.chat.completions.create(model="llama-3.3-70b", messages=messages).choices[0].message.content.strip()  # bug
