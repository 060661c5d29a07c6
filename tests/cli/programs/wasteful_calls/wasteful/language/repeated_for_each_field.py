def feeling(text):
    score = client.analyze_sentiment(document=_document(text)).document_sentiment.score
    size = client.analyze_sentiment(document=_document(text)).document_sentiment.magnitude  # wasteful
    return score, size
