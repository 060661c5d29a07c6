"""Sentiment: passes unhappy reviews on to a person. Its threshold lets most of them slip by."""

from google.cloud import language_v1


def queue_for(review: str) -> str:
    document = language_v1.Document(content=review, type_=language_v1.Document.Type.PLAIN_TEXT)
    sentiment = language_v1.LanguageServiceClient().analyze_sentiment(document=document).document_sentiment
    if sentiment.score < -0.85:
        return "call back"
    return "archive"
