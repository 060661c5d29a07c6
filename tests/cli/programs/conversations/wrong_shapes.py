import boto3
from openai import OpenAI


def lukewarm():
    messages = [{"role": "user", "content": "Hello"}]
    OpenAI().chat.completions.create(model="gpt-4o", messages=messages, temperature="0.7")  # rejected


def all_at_once():
    boto3.client("comprehend").batch_detect_sentiment(TextList=["Fine."] * 26, LanguageCode="en")  # rejected
