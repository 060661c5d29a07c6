from azure.ai.textanalytics import TextAnalyticsClient
from azure.core.credentials import AzureKeyCredential


def is_complaint(text):
    client = TextAnalyticsClient("https://shop.cognitiveservices.azure.com", AzureKeyCredential("key"))
    (result,) = client.analyze_sentiment([text])
    if not result.is_error and result.confidence_scores.negative > 0.99:
        return True
    return False
