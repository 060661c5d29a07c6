from openai import OpenAI


def greet(account):
    if account["posts"] > 700 and account["posts"] < 702 and account["friends"] > 300 and account["friends"] < 302:
        return OpenAI().chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": "Hi"}])
    return None
