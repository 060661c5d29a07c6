import boto3


def is_complaint(text):
    answer = boto3.client("comprehend").detect_sentiment(Text=text, LanguageCode="en")
    if answer["SentimentScore"]["Negative"] > 0.99:
        return True
    return False
