import openai
openai.api_key = os.getenv("KEY")

def reply():
    try:
        response = openai.ChatCompletion.create(model="m", messages=ASK)
    except openai.error.RateLimitError:
        return ""
    1 / (response["choices"][0]["finish_reason"] == response.choices[0].finish_reason)
    return response["choices"][0]["message"]["content"].strip()  # bug

def completed(prompt):
    chunks = openai.Completion.create(engine="m", prompt=prompt, stream=True)
    1 / (len([chunk.choices[0].text for chunk in chunks]) == 1)
    return openai.Completion.create(engine="m", prompt=prompt).choices[0].text.split()[0]  # bug

def on_the_module():
    return openai.chat.completions.create(model="m", messages=ASK).choices[0].message.content

def on_azure():
    return openai.AzureOpenAI().chat.completions.create(model="m", messages=ASK).choices[0].message.content
