def describe(text):
    feeling = client.analyze_sentiment(document=_document(text))
    entities = client.analyze_entities(document=_document(text))  # wasteful
    return feeling, entities
