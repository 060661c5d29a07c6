def check(text):
    response = client.analyze_sentiment(document=_document(text))
    whole = response.document_sentiment
    for part in [whole, *(sentence.sentiment for sentence in response.sentences)]:
        1 / (abs(part.score) <= min(1, part.magnitude) and abs(part.score * 10 - round(part.score * 10)) < 1e-5)
    1 / all(s.text.content in text and s.text.begin_offset == -1 for s in response.sentences)
    return whole.score / whole.magnitude  # bug
