import boto3, openai
from azure.ai.textanalytics import TextAnalyticsClient
from azure.core.credentials import AzureKeyCredential
from google import genai

def by_aws(photo):
    return boto3.client("rekognition").detect_text(Image={"Bytes": photo})

def by_openai(text: str):
    return openai.OpenAI().embeddings.create(model="m", input=text)

def by_gemini():
    client = genai.Client()
    return client.models.embed_content(model="m", contents="Hello")

def by_azure():
    return TextAnalyticsClient("https://own.invalid", AzureKeyCredential("key")).extract_key_phrases(["Fine"])
