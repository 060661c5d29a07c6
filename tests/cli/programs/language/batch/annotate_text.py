def check(text):
    features = {"extract_syntax": True, "extract_document_sentiment": True}
    response = client.annotate_text(document=_document(text), features=features)
    alone = client.analyze_sentiment(document=_document(text))
    1 / (response.document_sentiment == alone.document_sentiment and response.sentences == alone.sentences)
    1 / (bool(response.tokens) == bool(text.strip()) and not response.entities)
