import anthropic, boto3, openai
from azure.ai.textanalytics import TextAnalyticsClient
from azure.core.credentials import AzureKeyCredential
from google import genai

def by_aws(photo):
    return boto3.client("rekognition").detect_labels(Image={"Bytes": photo})

def by_openai(text: str):
    return openai.OpenAI().chat.completions.create(model="m", messages=[{"role": "user", "content": text}])

def by_anthropic(text: str):
    return anthropic.Anthropic().messages.create(
        model="m", max_tokens=9, messages=[{"role": "user", "content": text}]
    )

def by_gemini():
    client = genai.Client()
    return client.models.generate_content(model="m", contents="Hello")

def by_azure():
    return TextAnalyticsClient("https://own.invalid", AzureKeyCredential("key")).analyze_sentiment(["Fine"])
