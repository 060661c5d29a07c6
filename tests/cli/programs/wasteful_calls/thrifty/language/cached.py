def twice(text):
    known = {}
    for _ in range(2):
        if text not in known:
            known[text] = client.analyze_sentiment(document=_document(text))
    return known
